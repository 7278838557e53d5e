import { Inject, Injectable } from '@nestjs/common';
import { SETTINGS, type Settings } from '../settings.js';

/** Addresses for use outside the app. They come from the settings, never from a request's `Host` header. */
@Injectable()
export class Links {
  constructor(@Inject(SETTINGS) private readonly settings: Settings) {}

  to(path: string): string {
    return `${publicUrlOf(this.settings)}${path}`;
  }
}
