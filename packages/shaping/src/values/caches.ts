/** Computes a value on first use, and caches it. */
export function lazy<Value>(make: () => Value): () => Value {
  let made: [Value] | undefined;
  return () => {
    made ??= [make()];
    return made[0];
  };
}

/** Caches the result on the object itself. A `WeakMap` would keep both alive through every minor garbage collection. */
export function cachePerObject<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const cacheKey = Symbol('computed');
  return (key: Key & { [cacheKey]?: [Value] }) => {
    key[cacheKey] ??= [compute(key)];
    return key[cacheKey][0];
  };
}

const resets: (() => void)[] = [];
let isCaching = false;

/** A cache keyed by text, dropped after each reply, because a string slice keeps the whole result in memory. */
export function createReplyCache<Value>() {
  let cache = new Map<string, Value>();
  // Not `clear()`: V8 links a cleared table to its successor, which keeps every entry until a full garbage collection.
  resets.push(() => {
    cache = new Map();
  });
  return {
    get: (text: string) => cache.get(text),
    set(text: string, value: Value): Value {
      if (isCaching) cache.set(text, value);
      return value;
    },
  };
}

/** Enables the per-reply caches during `work`. Fitting a reply measures the same lines and names many times. */
export function withReplyCaches<Reply>(work: () => Reply): Reply {
  isCaching = true;
  try {
    return work();
  } finally {
    isCaching = false;
    for (const reset of resets) reset();
  }
}
