import { Injectable } from '@nestjs/common';
import {
  type Actor,
  can,
  Catalog,
  Contributes,
  Exporter,
  Extensions,
  MetaSource,
  Models,
  Translator,
} from 'keelson/core';
import type { AuditMeta } from '../api.js';
import { auditPermissions } from '../permissions.js';

const KIND = 'audit.kind.';

@Contributes(MetaSource)
@Injectable()
export class AuditMetaSource implements MetaSource {
  readonly module = 'audit';

  constructor(
    private readonly models: Models,
    private readonly translator: Translator,
    private readonly extensions: Extensions,
  ) {}

  describe(actor: Actor, locale: string): AuditMeta {
    if (!can(actor, auditPermissions.read)) return { kinds: [], models: [], canExport: false };
    // A module makes a kind of its own known by giving it a label.
    const keys = this.extensions.all(Catalog).flatMap((catalog) => Object.keys(catalog.en ?? {}));
    return {
      kinds: [...new Set(keys.filter((key) => key.startsWith(KIND)))].map((key) => ({
        value: key.slice(KIND.length),
        label: this.translator.translate(locale, key),
      })),
      models: this.models.all
        .filter((model) => model.audited ?? model.sensitive)
        .map(({ name }) => ({ value: name, label: this.translator.translate(locale, `model.${name}`) })),
      canExport: can(actor, auditPermissions.export) && this.extensions.optional(Exporter) !== undefined,
    };
  }
}
