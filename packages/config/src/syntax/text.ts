import { SluiceError } from '@sluice/contracts';

/** Bytes in another encoding are refused, since a secret that was read wrongly would fail far from its cause. */
export function decodeText(bytes: Uint8Array, fileName: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new SluiceError('config_invalid', `${fileName} is not UTF-8 text.`, 'Save it with the encoding UTF-8.');
  }
}
