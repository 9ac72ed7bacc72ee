export interface Limits {
  /** Tokens for data, and for text that is kept as it is. */
  dataTokens: number;
  textTokens: number;
  cells: number;
  buckets: number;
  /** The most buckets that a read may ask for. */
  mostBuckets: number;
  jsonDepth: number;
  /** Column names that an admin wants kept first. */
  preferred: string[];
}
