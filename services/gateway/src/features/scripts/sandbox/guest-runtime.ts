// `installRuntime` is evaluated from its source text inside the sandbox, so it must not refer to anything outside itself.

/** The functions that the sandbox gives its guest. The host trusts none of their arguments. */
export interface Host {
  /** Each of these three returns the id under which the answer is delivered. */
  call(tool: string, argumentsJson: string, raw: boolean): number;
  stored(handle: string, raw: boolean): number;
  timer(delayMs: number): number;
  /** Gives the data in a text, as JSON. */
  parse(text: string): string;
  log(line: string): void;
  returned(text?: string): void;
  failed(message: string, stack: string): void;
  /** Runs a function of host-library.ts on arguments in JSON, and gives its result as JSON. */
  library(name: string, argumentsJson: string): string;
}

/** The answer to a request, as the guest is given it. */
export type Answer =
  | { id: number; data: unknown; headers?: unknown }
  | { id: number; error: { code: string; message: string; tool: string } }
  | { id: number; isTimer: true };

/** Defines a script's globals, and gives the functions by which the host drives it. */
export function installRuntime(host: Host) {
  const { parse, stringify } = JSON;
  const rawJson: (text: string) => unknown = Reflect.get(JSON, 'rawJSON');
  const pending = new Map<number, { resolve(value: unknown): void; reject(error: Error): void; error: Error }>();
  const timers = new Map<number, () => void>();
  const headersByResult = new WeakMap<object, unknown>();

  function defineToJson<Value>(prototype: object, convert: (value: Value) => unknown) {
    function toJSON(this: Value) {
      return convert(this);
    }
    Object.defineProperty(prototype, 'toJSON', { value: toJSON, writable: true, configurable: true });
  }
  defineToJson(BigInt.prototype, (value: bigint) => rawJson(String(value)));
  // Each of these would otherwise be written as {}.
  defineToJson(Map.prototype, (map: Map<string, unknown>) => Object.fromEntries(map));
  defineToJson(Set.prototype, (set: Set<unknown>) => [...set]);
  defineToJson(Error.prototype, (error: Error) => ({ ...error, message: error.message }));
  defineToJson(Promise.prototype, () => {
    throw new TypeError('A promise cannot be written as JSON. Is an await missing?');
  });

  const parseData = (json: string, hasBigIntegers: boolean) =>
    hasBigIntegers
      ? parse(json, (_key, value, { source = '' }: { source?: string } = {}) =>
          typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(source) ? BigInt(source) : value,
        )
      : parse(json);

  /** JSON would send NaN as null, and a rounded id as if it were exact. */
  function refuseInexactNumber(key: string, value: unknown) {
    if (typeof value !== 'number') return value;
    if (!Number.isFinite(value)) throw new TypeError(`The argument "${key}" is ${value}.`);
    if (Math.abs(value) > Number.MAX_SAFE_INTEGER && Math.abs(value) < 1e21)
      throw new TypeError(`The argument "${key}" is beyond 2^53 and may be rounded. Write it as a BigInt, as in 123n.`);
    return value;
  }

  /** The error is created now, so that its stack holds the line of the call. */
  const request = (send: () => number) =>
    new Promise((resolve, reject) => pending.set(send(), { resolve, reject, error: new Error() }));

  const toolNamed = (name: string) => (args?: unknown, options?: { raw?: unknown }) =>
    request(() => host.call(name, stringify(args ?? {}, refuseInexactNumber), options?.raw === true));

  function describe(value: unknown): string {
    if (typeof value !== 'object' || value === null) return String(value);
    if (value instanceof Error) return `${'code' in value ? value.code : value.name}: ${value.message}`;
    try {
      return stringify(value);
    } catch {
      return Object.prototype.toString.call(value);
    }
  }
  const log = (...values: unknown[]) => host.log(values.map(describe).join(' '));

  function seedRandom(seed: string) {
    let [a = 0, b = 0, c = 0, d = 0] = [0, 8, 16, 24].map((at) => Number.parseInt(seed.slice(at, at + 8), 16));
    // The "small fast counting" generator, sfc32.
    Math.random = () => {
      const sum = (a + b + d) | 0;
      [a, b, c, d] = [b ^ (b >>> 9), (c + (c << 3)) | 0, (((c << 21) | (c >>> 11)) + sum) | 0, (d + 1) | 0];
      return (sum >>> 0) / 2 ** 32;
    };
  }

  Object.assign(globalThis, {
    tools: new Proxy(
      {},
      {
        get: (_target, name) => (typeof name === 'string' && name !== 'then' ? toolNamed(name) : undefined),
        ownKeys() {
          throw new TypeError('A script cannot list the tools. Find them with search_tools.');
        },
      },
    ),
    stored: (handle: unknown, options?: { raw?: unknown }) =>
      request(() => host.stored(String(handle), options?.raw === true)),
    parse(text: unknown) {
      const json = host.parse(String(text));
      return parseData(json, /\d{16}/.test(json));
    },
    headers: (result: object) => headersByResult.get(result) ?? {},
    console: { log, info: log, warn: log, error: log, debug: log, table: log, dir: log },
    setTimeout(callback: (...args: unknown[]) => void, delayMs = 0, ...args: unknown[]) {
      const id = host.timer(Number(delayMs));
      timers.set(id, () => callback(...args));
      return id;
    },
    clearTimeout: (id: number) => void timers.delete(id),
  });

  function settle(answer: Answer) {
    const { id } = answer;
    const call = pending.get(id);
    pending.delete(id);
    if ('data' in answer) {
      if (answer.headers && answer.data instanceof Object) headersByResult.set(answer.data, answer.headers);
      call?.resolve(answer.data);
    } else if ('error' in answer) call?.reject(Object.assign(call.error, { name: 'ToolError' }, answer.error));
    else {
      timers.get(id)?.();
      timers.delete(id);
    }
  }

  return {
    describe,

    start(script: () => Promise<unknown>, seed: string, inputJson: string) {
      seedRandom(seed);
      Object.assign(globalThis, { input: parseData(inputJson, true) });
      script()
        .then((value) => {
          if (typeof value === 'function') throw new TypeError('The script returned a function without calling it.');
          host.returned(typeof value === 'string' || typeof value === 'number' ? String(value) : stringify(value));
        })
        .catch((error) => host.failed(describe(error), String(error?.stack)));
    },

    /** `json` is a list of answers, since one call into the engine costs more than a small result does. */
    deliver(json: string, hasBigIntegers: boolean) {
      const answers: Answer[] = parseData(json, hasBigIntegers);
      for (const answer of answers) settle(answer);
    },
  };
}
