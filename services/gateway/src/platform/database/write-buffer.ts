import { every, type Logger } from '@sluice/service';

export interface WriteBufferOptions<Item> {
  /** What the items are, for the log: "audit records". */
  name: string;
  log: Logger;
  intervalMs: number;
  /** New items are dropped while this many are unwritten. */
  maxItems: number;
  /** Whether a dropped item is logged as an error. By default it is. */
  reportsDrops?: boolean;
  write(batch: Item[]): Promise<unknown>;
  /** How many of the unwritten items go into the next batch. By default all. */
  batchLength?(items: Item[]): number;
  /** Combines two items with the same key. By default the newer one replaces the older. */
  merge?(older: Item, newer: Item): Item;
}

export interface WriteBuffer<Item> {
  /** False if the buffer is full and the item was dropped. Without a key, an item is merged only with itself. */
  add(item: Item, key?: unknown): boolean;
  /** Resolves once everything added so far is written. Concurrent callers share one write. */
  flush(): Promise<void>;
  /** Writes what is left, and stops. */
  close(): Promise<void>;
}

/** Collects items in memory and writes them in the background. A batch that fails is kept and tried again. */
export function createWriteBuffer<Item>(options: WriteBufferOptions<Item>): WriteBuffer<Item> {
  const { name, log, intervalMs, maxItems, reportsDrops = true, write } = options;
  const { batchLength = (items) => items.length, merge = (_older, newer) => newer } = options;
  let pending = new Map<unknown, Item>();
  let writing: Item[] = [];
  let dropped = 0;

  function put(key: unknown, item: Item) {
    const older = pending.get(key);
    const merged = older === undefined ? item : merge(older, item);
    if (merged !== older) pending.set(key, merged);
  }

  const writer = every(intervalMs, `Writing ${name}`, log, async () => {
    const keys = [...pending.keys()];
    writing = [...pending.values()];
    pending = new Map();
    try {
      while (writing.length > 0) {
        const length = batchLength(writing);
        await write(writing.slice(0, length));
        writing.splice(0, length);
        keys.splice(0, length);
      }
    } catch (error) {
      const newer = pending;
      pending = new Map(writing.map((item, at) => [keys[at], item]));
      writing = [];
      for (const [key, item] of newer) put(key, item);
      throw error;
    }
    if (dropped > 0 && reportsDrops) log.error(`${dropped} ${name} were lost while the database was unavailable`);
    dropped = 0;
  });

  return {
    add(item, key = item) {
      const fits = pending.size + writing.length < maxItems || pending.has(key);
      if (fits) put(key, item);
      else dropped++;
      return fits;
    },
    flush: writer.now,
    async close() {
      await writer.finish();
      if (pending.size > 0) log.error(`${pending.size} ${name} could not be written`);
    },
  };
}
