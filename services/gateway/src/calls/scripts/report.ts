// The words in which an agent is told how a run went.
import type { Write } from '../../features/scripts/run-store.ts';
import type { RunEnding } from './run-state.ts';

const MAX_SOURCE_LINE_LENGTH = 200;
const RETURNED_NOTHING = 'The script returned nothing. Its code is the body of a function: end it with return.';

const TEXT_ADVICE = 'parse(text) reads JSON, CSV, YAML, XML or a table in a string.';

const HEADINGS = {
  unknown: 'Writes whose outcome is unknown; check before you repeat them',
  done: 'Writes done; do not repeat them',
  failed: 'Writes that were answered with an error',
};

/** Mistakes that models often make, and what to do instead. */
const REMEDIES: [RegExp, string][] = [
  [
    /ReferenceError: \w*__\w+ is not defined/,
    'Call a tool as tools.NAME(args), or as tools["NAME"](args) if its name has a hyphen.',
  ],
  [
    /ReferenceError: (fetch|require|process|fs|XMLHttpRequest) is not|could not load module|^SyntaxError.*\b(import|export)\b/s,
    'A script has no modules, network or files: it reaches only tools.NAME(args).',
  ],
  [/not a function\n.*\btools\.\w+\.\w+\(/, 'Call a tool by its full name, as tools.INTEGRATION__TOOL(args).'],
  [/ReferenceError: Buffer is not/, 'Use atob, btoa, TextDecoder or Uint8Array.fromBase64.'],
  [/ReferenceError: sleep is not/, 'Use await new Promise((done) => setTimeout(done, ms)).'],
];

function groupByTool(writes: Write[]): [string, Write[]][] {
  const tools = [...new Set(writes.map(({ tool }) => tool))];
  return tools.map((tool) => [tool, writes.filter((write) => write.tool === tool)]);
}

/** With `countsDone`, the writes that succeeded are counted instead of listed. */
function describeWrites(writes: Write[], countsDone = false): string[] {
  return Object.entries(HEADINGS).flatMap(([outcome, heading]) => {
    const groups = groupByTool(writes.filter((write) => write.outcome === outcome));
    if (groups.length === 0) return [];
    if (outcome === 'done' && countsDone)
      return `Writes done: ${groups.map(([tool, { length }]) => `${length} ${tool}`).join(', ')}.`;
    return [`${heading}:`, ...groups.map(([tool, each]) => `${tool} ${each.map(({ summary }) => summary).join(' ')}`)];
  });
}

/** Keeps the start and the end of a text that is longer than `maxLength`. */
export function clipMiddle(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const kept = Math.floor(maxLength / 2);
  return `${text.slice(0, kept)}\n… ${text.length - 2 * kept} characters left out …\n${text.slice(text.length - kept)}`.toWellFormed();
}

const describeLog = (logs: string[]) => (logs.length > 0 ? ['Log:', ...logs] : []);

function describeResultTypes(resultTypes: RunEnding['resultTypes'] = []): string[] {
  if (resultTypes.length === 0) return [];
  const hasText = resultTypes.some(([, type]) => /^(\{\w+:)?string\}?$/.test(type));
  return [
    'Results so far:',
    ...resultTypes.map(([source, type]) => `${source}: ${type}`),
    ...(hasText ? [TEXT_ADVICE] : []),
  ];
}

export function describeFailure({ failure, logs, notes, resultTypes }: RunEnding, writes: Write[]): string {
  const { message = '', line, sourceLine } = failure ?? {};
  const remedy = REMEDIES.find(([mistake]) => mistake.test(`${message}\n${sourceLine}`));
  const sent = writes.filter(({ outcome }) => outcome !== 'unsent').length;
  // A small budget may show only the first line, so that counts the writes.
  const where = [
    line ? ` at line ${line}` : '',
    sent > 0 ? ` after ${sent} ${sent === 1 ? 'write' : 'writes'}` : '',
  ].join('');
  const written = describeWrites(writes);
  return [
    `The script failed${where}. ${message}`,
    ...(sourceLine ? [`> ${sourceLine.trim().slice(0, MAX_SOURCE_LINE_LENGTH)}`] : []),
    ...(remedy ? [remedy[1]] : []),
    ...(written.length > 0 ? written : ['Nothing was written.']),
    ...describeResultTypes(resultTypes),
    ...notes,
    ...describeLog(logs),
  ].join('\n');
}

/** The text that is shaped as the result, and the lines that follow it. */
export function describeSuccess(
  { returned, logs, notes, resultTypes }: RunEnding,
  writes: Write[],
): { text: string; note: string } {
  const written = describeWrites(writes, true);
  if (returned !== undefined)
    return {
      text: returned,
      note: [
        ...written,
        ...notes,
        ...(written.length > 0 ? [] : describeResultTypes(resultTypes)),
        ...describeLog(logs),
      ].join('\n'),
    };
  const text = logs.length > 0 ? logs.join('\n') : written.length > 0 ? 'The script ended.' : RETURNED_NOTHING;
  return { text, note: [...written, ...notes].join('\n') };
}

export function describePausedRun(run: string, reason: string | undefined, writes: Write[]): string {
  const resume = `sluice__run_script with ${JSON.stringify({ resume: run })}`;
  return [
    reason
      ? `The script is paused: ${reason} Then run ${resume}.`
      : `The script is paused, so that this call does not time out. To go on, run ${resume}.`,
    ...describeWrites(
      writes.filter(({ outcome }) => outcome === 'done'),
      true,
    ),
    'Do not send the code again: that would start another run.',
  ].join('\n');
}
