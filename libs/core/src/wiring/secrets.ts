import { hkdfSync } from 'node:crypto';
import { Inject, Injectable } from '@nestjs/common';
import { KEELSON_OPTIONS, type KeelsonSettings } from '../keelson.options.js';
import { SetupError } from '../problems/setup-error.js';

/** Derives a separate key for each purpose from the app's one secret. */
@Injectable()
export class Secrets {
  constructor(@Inject(KEELSON_OPTIONS) private readonly options: KeelsonSettings) {}

  key(purpose: string): Buffer {
    const { secret } = this.options;
    if (!secret)
      throw new SetupError(
        `KeelsonModule: secret: it is needed for "${purpose}". Pass 32 or more random characters.`,
      );
    return Buffer.from(hkdfSync('sha256', secret, 'keelson', purpose, 32));
  }
}
