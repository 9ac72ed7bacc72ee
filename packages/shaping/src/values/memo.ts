/** Makes its value when first asked for it. */
export function lazy<Value>(make: () => Value): () => Value {
  let made: [Value] | undefined;
  return () => {
    made ??= [make()];
    return made[0];
  };
}

/** Computes once for each object, and keeps the value on it. In a WeakMap, both would outlive every minor collection. */
export function oncePer<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const slot = Symbol('computed');
  return (key: Key & { [slot]?: [Value] }) => {
    key[slot] ??= [compute(key)];
    return key[slot][0];
  };
}

const memos: Map<string, unknown>[] = [];
let isRemembering = false;

/** What is known of texts while a reply is made. A text may be a slice that keeps a whole result alive, so none outlasts that. */
export function replyMemo<Value>() {
  const known = new Map<string, Value>();
  memos.push(known);
  return {
    get: (text: string) => known.get(text),
    keep(text: string, value: Value): Value {
      if (isRemembering) known.set(text, value);
      return value;
    },
  };
}

/** Fitting a reply looks at the same lines and names many times over. During `work`, each is looked at once. */
export function withMemos<Reply>(work: () => Reply): Reply {
  isRemembering = true;
  try {
    return work();
  } finally {
    isRemembering = false;
    for (const known of memos) known.clear();
  }
}
