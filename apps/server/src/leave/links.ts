import { Inject, Injectable } from '@nestjs/common';
import { ApplicationConfig } from '@nestjs/core';
import { SETTINGS, type Settings } from '../settings.js';

/** Addresses for use outside the app. They come from the settings, never from a request's `Host` header. */
@Injectable()
export class Links {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly application: ApplicationConfig,
  ) {}

  to(path: string): string {
    const { KEELSON_PUBLIC_URL, HOST, PORT } = this.settings;
    const origin = KEELSON_PUBLIC_URL ?? `http://${HOST.includes(':') ? `[${HOST}]` : HOST}:${PORT}`;
    return new URL(`/${this.application.getGlobalPrefix()}/${path}`.replace(/\/+/g, '/'), origin).href;
  }
}
