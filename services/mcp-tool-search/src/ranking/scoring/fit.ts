// Whether a candidate does what was asked, rather than merely being the nearest thing to it.

import { FIT, VERB } from '../weights.ts';
import type { BoundQuery } from './binding.ts';
import type { Candidate } from './candidate.ts';

/** What a word that no visible tool has would have been worth: about the IDF of a rare term. */
const ABSENT_WORTH = 5;
/** A concept of this importance is part of the request itself. */
const CENTRAL = 0.85;
/** Up to about this many concepts, every word of a query is deliberate. */
const SHORT_QUERY = 3;

/** A query and a name that share this much of each other say the same. */
const SAME = 0.8;

/** What the query asks for and the candidate lacks. */
function gapsOf({ coverage }: Candidate, { concepts, worths }: BoundQuery) {
  const gaps = { absent: 0, object: 0, verb: 0, product: 0, name: 0, rare: 0, unknown: 0 };
  for (const [place, { known, weight, share, head, verbal, existing, demanded }] of concepts.entries()) {
    const worth = worths[place] ?? 0;
    const missed = worth > 0 ? Math.max(0, 1 - (coverage.earned[place] ?? 0) / worth) : 1;
    if (demanded) gaps.product = 1 - coverage.product;
    if (known === 'word' && worth === 0) gaps.absent += weight * share * ABSENT_WORTH;
    if (known === 'name' && existing) gaps.name = Math.max(gaps.name, missed);
    if (known === 'word' && weight >= CENTRAL && verbal < VERB)
      gaps.rare = Math.max(gaps.rare, (missed * (worth || ABSENT_WORTH)) / ABSENT_WORTH);
    if (known === 'unknown' && weight >= CENTRAL) gaps.unknown = Math.max(gaps.unknown, missed);
    if (head) gaps.object = Math.max(gaps.object, missed);
    if (verbal >= VERB) gaps.verb = Math.max(gaps.verb, missed * verbal);
  }
  return gaps;
}

/** The log-odds that the candidate fits. */
function oddsOf(candidate: Candidate, query: BoundQuery): number {
  const { coverage, name, action, effect } = candidate;
  const gaps = gapsOf(candidate, query);
  const writes = Math.max(0, query.writes);
  const wanted = query.total + gaps.absent || 1;
  return (
    FIT.base +
    FIT.overlap * Math.log(1 + coverage.weighted) +
    FIT.nameAsked * name.asked +
    FIT.summaryAsked * coverage.summaryAsked +
    FIT.length * Math.log(1 + query.concepts.length) +
    FIT.writes * writes +
    FIT.otherAction * writes * (1 - action) +
    FIT.otherEffect * Math.max(0, -effect) +
    FIT.otherObject * writes * (1 - name.headAsked) * (SHORT_QUERY / Math.max(1, query.concepts.length)) +
    FIT.missedObject * gaps.object +
    FIT.missedVerb * gaps.verb +
    FIT.missedProduct * gaps.product +
    FIT.missedName * gaps.name * (1 - coverage.product) +
    FIT.missedRare * gaps.rare +
    FIT.missedUnknown * gaps.unknown * (1 - coverage.product) +
    FIT.product * coverage.product +
    FIT.absent * (gaps.absent / wanted)
  );
}

/** An admin gave the tool its aliases for such requests, however little its own text says. */
const isAliasFor = ({ tool, name, coverage }: Candidate, { total, worths }: BoundQuery) =>
  tool.source.aliases.length > 0 && name.asked >= SAME && coverage.inName >= SAME * total && !worths.includes(0);

export const fits = (candidate: Candidate, query: BoundQuery) =>
  isAliasFor(candidate, query) || oddsOf(candidate, query) > 0;
