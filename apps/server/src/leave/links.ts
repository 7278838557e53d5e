import { isIPv6 } from 'node:net';
import { Inject, Injectable } from '@nestjs/common';
import { SETTINGS, type Settings } from '../settings.js';

/** Addresses for use outside the app. They come from the settings, never from a request's `Host` header. */
@Injectable()
export class Links {
  constructor(@Inject(SETTINGS) private readonly settings: Settings) {}

  to(path: string): string {
    const { KEELSON_PUBLIC_URL, KEELSON_BASE_PATH, HOST, PORT } = this.settings;
    const origin = KEELSON_PUBLIC_URL ?? `http://${isIPv6(HOST) ? `[${HOST}]` : HOST}:${PORT}`;
    return new URL(KEELSON_BASE_PATH + path, origin).href;
  }
}
