import { Inject, Injectable } from '@nestjs/common';
import type { Request } from 'express';
import { KEELSON_OPTIONS, type KeelsonSettings } from '../keelson.options.js';
import { pathInRows } from '../models/collections.js';
import type { Collection, Field, Model } from '../models/model.js';
import type { MessageParams } from '../problems/problem.js';
import { Extensions } from '../wiring/extensions.js';
import { Catalog } from './catalog.js';
import { coreMessages } from './messages.js';
import { humanize } from './words.js';

/** Looks messages up in the catalogs that modules contribute. A locale is a tag such as `tr` or `en-US`. */
@Injectable()
export class Translator {
  readonly languages: readonly string[];
  readonly defaultLocale: string;
  private merged?: Map<string, string>;

  constructor(
    @Inject(KEELSON_OPTIONS) options: KeelsonSettings,
    private readonly extensions: Extensions,
  ) {
    this.languages = options.locales;
    this.defaultLocale = options.locales[0] ?? 'en';
  }

  /** The app's language for a locale. */
  languageOf(locale: string): string {
    const language = locale.split('-')[0]?.toLowerCase() ?? '';
    return this.languages.includes(language) ? language : this.defaultLocale;
  }

  /** The best tag in a request's `Accept-Language`. It keeps its region, which decides how dates are read. */
  negotiate(request: Request): string {
    const known = localesOf(request).find((locale) => locale.split('-')[0] === this.languageOf(locale));
    return known ?? this.defaultLocale;
  }

  has(key: string): boolean {
    return this.find(this.defaultLocale, key) !== undefined;
  }

  find(locale: string, key: string, params: MessageParams = {}): string | undefined {
    const messages = (this.merged ??= this.merge());
    const message = messages.get(`${this.languageOf(locale)} ${key}`) ?? messages.get(`en ${key}`);
    return message?.replace(/\{(\w+)\}/g, (placeholder, name: string) => String(params[name] ?? placeholder));
  }

  /** The message, or the key's last part in plain words when there is none. */
  translate(locale: string, key: string, params?: MessageParams): string {
    return this.find(locale, key, params) ?? humanize(key.slice(key.lastIndexOf('.') + 1));
  }

  fieldLabel(locale: string, field: Field | Collection): string {
    return ('label' in field && field.label) || this.translate(locale, `field.${field.model}.${field.name}`);
  }

  /** @internal The label of `lines.0.quantity` in child rows, or of an added `custom.size`. Nothing for any other name. */
  pathLabel(locale: string, model: Model | undefined, path: string): string | undefined {
    const { rows, row, column } = pathInRows(model, path) ?? {};
    if (!rows || !column) return model?.added.find(({ name }) => name === path)?.label;
    const number = row === undefined ? '' : ` ${Number(row) + 1}`;
    const inner = this.translate(locale, `field.${rows.table.name}.${column.field}`);
    return `${this.fieldLabel(locale, rows)}${number}: ${inner}`;
  }

  choiceLabel(locale: string, field: Field, value: string): string {
    if (field.column.added) return value;
    return this.find(locale, `choice.${field.model}.${field.name}.${value}`) ?? humanize(value);
  }

  private merge(): Map<string, string> {
    const catalogs = [coreMessages, ...this.extensions.all(Catalog)];
    return new Map(
      catalogs
        .flatMap(Object.entries<Catalog[string]>)
        .flatMap(([language, messages]) =>
          Object.entries(messages).map(([key, message]) => [`${language} ${key}`, message] as const),
        ),
    );
  }
}

/** The locales that a request accepts, best first, each as a language with an optional region: `tr`, `en-US`. */
export function localesOf(request: Request): string[] {
  return request.acceptsLanguages().flatMap((tag) => {
    const [, language, region = ''] = /^([a-z]{2,3})(-[a-z]{2})?(?:-|$)/i.exec(tag) ?? [];
    return language ? [language.toLowerCase() + region.toUpperCase()] : [];
  });
}
