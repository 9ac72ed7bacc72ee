import type { Concept } from '../query/concepts.ts';

/** One term standing for one concept. */
export interface Use {
  concept: Concept;
  /** The concept's place in the query. */
  place: number;
  /** How well the term stands for the concept, up to 1. */
  weight: number;
  /** How surely the query asks for the term: its weight, less for a concept that matters little. */
  asked: number;
  /** Its weight times the concept's importance and rarity. */
  worth: number;
  /** The same term's use for another concept. */
  next: Use | undefined;
}
