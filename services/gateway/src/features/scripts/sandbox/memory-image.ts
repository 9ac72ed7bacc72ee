const PAGE_BYTES = 64 * 1024;
const EMPTY_PAGE = Buffer.alloc(PAGE_BYTES);

/** Copies a WebAssembly memory, and gives the function that writes the copy back. Pages of zeros take no space. */
export function saveMemory(memory: WebAssembly.Memory): () => boolean {
  const { byteLength } = memory.buffer;
  const pages = new Map<number, Uint8Array>();
  for (let at = 0; at < byteLength; at += PAGE_BYTES) {
    const page = new Uint8Array(memory.buffer, at, PAGE_BYTES);
    if (!EMPTY_PAGE.equals(page)) pages.set(at, page.slice());
  }
  // A memory that has grown cannot be restored, since it cannot shrink.
  return function restore() {
    if (memory.buffer.byteLength !== byteLength) return false;
    const bytes = new Uint8Array(memory.buffer);
    for (let at = 0; at < byteLength; at += PAGE_BYTES) {
      const page = pages.get(at);
      if (page) bytes.set(page, at);
      else bytes.fill(0, at, at + PAGE_BYTES);
    }
    return true;
  };
}
