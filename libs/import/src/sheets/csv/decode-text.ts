import { isUtf8 } from 'node:buffer';
import { Problem } from 'keelson/core';
import type { SheetOptions } from '../sheet.js';

export const DEFAULT_FALLBACK_ENCODING = 'windows-1254';

/** Turns a text file's bytes into a string, and says so when the encoding is only an assumption. */
export function decodeText(bytes: Buffer, options: SheetOptions): { text: string; assumedEncoding?: string } {
  const known = markedEncoding(bytes) ?? options.encoding ?? unmarkedUtf16(bytes);
  if (known) return { text: decode(bytes, known) };
  if (isUtf8(bytes)) return { text: bytes.toString('utf8') };
  if (isMostlyUtf8(bytes)) throw wrongEncoding(bytes, 'utf-8');

  const assumedEncoding = options.fallbackEncoding ?? DEFAULT_FALLBACK_ENCODING;
  return { text: decode(bytes, assumedEncoding), assumedEncoding };
}

export function isEncoding(label: string): boolean {
  try {
    new TextDecoder(label);
    return true;
  } catch {
    return false;
  }
}

function markedEncoding(bytes: Buffer): string | undefined {
  const start = bytes.toString('hex', 0, 3);
  if (start === 'efbbbf') return 'utf-8';
  if (start.startsWith('fffe')) return 'utf-16le';
  if (start.startsWith('feff')) return 'utf-16be';
  return undefined;
}

/** Latin text in UTF-16 has a zero in every other byte. */
function unmarkedUtf16(bytes: Buffer): string | undefined {
  const start = bytes.subarray(0, 64);
  const zerosAt = (parity: number): number => start.filter((byte, at) => at % 2 === parity && !byte).length;
  if (zerosAt(1) > start.length / 4 && zerosAt(0) === 0) return 'utf-16le';
  if (zerosAt(0) > start.length / 4 && zerosAt(1) === 0) return 'utf-16be';
  return undefined;
}

/** Such a file was pasted together or cut: any single-byte encoding would garble its good letters. */
function isMostlyUtf8(bytes: Buffer): boolean {
  const text = bytes.toString('utf8');
  let balance = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 0x7f) balance += code === 0xfffd ? -1 : 1;
  }
  return balance > 0 && !bytes.includes(0);
}

function decode(bytes: Buffer, encoding: string): string {
  const decoder = new TextDecoder(encoding, { fatal: true });
  try {
    // Streaming avoids a shortcut in Node that reads Windows-1252 as Latin-1 and loses the euro sign.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    throw wrongEncoding(bytes, encoding);
  }
}

function wrongEncoding(bytes: Buffer, encoding: string): Problem {
  const text = new TextDecoder(encoding).decode(bytes);
  const line = text.slice(0, text.indexOf('\ufffd')).split(/\r\n?|\n/).length;
  return new Problem(422, 'wrong_encoding', { encoding: encoding.toUpperCase(), line });
}
