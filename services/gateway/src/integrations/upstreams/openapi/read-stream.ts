import type { Readable } from 'node:stream';
import type { ByteBudget } from '../../../platform/memory/byte-budget.ts';

/** Reads a whole stream, and pauses it while the budget is used up. Gives undefined if it is over `maxBytes`. */
export function readStream(stream: Readable, budget: ByteBudget, maxBytes: number): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  return new Promise<Buffer | undefined>((resolve, reject) => {
    stream.on('error', reject).on('end', () => resolve(Buffer.concat(chunks.splice(0), size)));
    stream.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size <= maxBytes) return budget.buffered(stream, size);
      stream.destroy();
      resolve(undefined);
    });
  }).finally(() => budget.buffered(stream, 0));
}
