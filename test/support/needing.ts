import { describe, test } from 'vitest';

// `test` and `describe` for what needs something that a machine may lack. Without it, they say what they skip.
export function needing(need, isMet) {
  if (isMet) return { test, describe };
  function skip(name) {
    console.warn(`Skipped, as it needs ${need}: ${name}`);
    test.skip(name);
  }
  return { test: skip, describe: skip };
}
