import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import type { Request, Response } from 'express';

const ASSET = /^assets\/[\w-][\w.-]*$/;
const COMPRESSIBLE = ['.js', '.css', '.svg'];

const ENCODERS = {
  // The highest quality takes seconds, for a few per cent.
  br: (bytes: Buffer) =>
    promisify(brotliCompress)(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 7 } }),
  gzip: promisify(gzip),
  identity: (bytes: Buffer) => bytes,
};

type Encoding = keyof typeof ENCODERS;

/** A build's files. Their names hold a hash of their content, so both sides can keep them for good. */
export class Assets {
  private readonly encoded = new Map<string, Buffer>();

  constructor(private readonly directory: string) {}

  /** Resolves to false if the build has no such file. */
  async send(name: string, request: Request, response: Response): Promise<boolean> {
    const offered: Encoding[] = COMPRESSIBLE.includes(extname(name)) ? ['br', 'gzip'] : [];
    const encoding = offered.find((candidate) => request.acceptsEncodings(candidate)) ?? 'identity';
    const bytes = ASSET.test(name) && (await this.read(name, encoding));
    if (!bytes) return false;

    if (encoding !== 'identity') response.set('Content-Encoding', encoding);
    response
      .type(extname(name))
      .vary('Accept-Encoding')
      .set({ 'Cache-Control': 'public, max-age=31536000, immutable', 'X-Content-Type-Options': 'nosniff' })
      .send(bytes);
    return true;
  }

  private async read(name: string, encoding: Encoding): Promise<Buffer | undefined> {
    const key = `${encoding} ${name}`;
    if (!this.encoded.has(key)) {
      const bytes = await readFile(join(this.directory, name)).catch(() => undefined);
      if (bytes) this.encoded.set(key, await ENCODERS[encoding](bytes));
    }
    return this.encoded.get(key);
  }
}
