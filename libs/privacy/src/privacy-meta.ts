import { Inject, Injectable } from '@nestjs/common';
import { type Actor, Contributes, MetaSource } from 'keelson/core';
import type { PrivacyMeta } from './api.js';
import { DataMap } from './map/data-map.js';
import { PRIVACY_OPTIONS, type PrivacySettings } from './privacy.options.js';

@Contributes(MetaSource)
@Injectable()
export class PrivacyMetaSource implements MetaSource {
  readonly module = 'privacy';

  constructor(
    @Inject(PRIVACY_OPTIONS) private readonly options: PrivacySettings,
    private readonly map: DataMap,
  ) {}

  describe(actor: Actor): PrivacyMeta {
    return { self: this.options.self?.(actor) ?? null, people: this.map.people.map(({ name }) => name) };
  }
}
