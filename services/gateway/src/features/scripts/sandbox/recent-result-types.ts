import { parseOrdered } from '@sluice/exact-json';
import { renderType } from '../../result-types/render.ts';
import { inferType } from '../../result-types/result-type.ts';

const MAX_SOURCES = 8;
const RESULTS_PER_SOURCE = 3;
/** The earlier results of a source are kept only while the latest is shorter than this. */
const SHORT_RESULT_LENGTH = 2 ** 20;
/** Finding the type of a longer result would take more memory than the run itself may. */
const MAX_RESULT_LENGTH = 2 ** 23;
const MAX_TYPE_LENGTH = 900;

/** A run's latest results from its latest sources. Their types are shown if the script may have misread one. */
export class RecentResultTypes {
  readonly #jsonBySource = new Map<string, string[]>();

  add(source: string, json: string) {
    if (json.length > MAX_RESULT_LENGTH) return;
    const earlier = json.length < SHORT_RESULT_LENGTH ? (this.#jsonBySource.get(source) ?? []) : [];
    this.#jsonBySource.set(source, [...earlier.slice(1 - RESULTS_PER_SOURCE), json]);
    if (this.#jsonBySource.size <= MAX_SOURCES) return;
    const [oldest = ''] = this.#jsonBySource.keys();
    this.#jsonBySource.delete(oldest);
  }

  describe(): [source: string, type: string][] {
    return [...this.#jsonBySource].map(([source, results]) => {
      const type = inferType(results.flatMap((json) => parseOrdered(json, Number.POSITIVE_INFINITY)));
      return [source, renderType(type, MAX_TYPE_LENGTH)];
    });
  }
}
