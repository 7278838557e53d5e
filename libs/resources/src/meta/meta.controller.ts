import { Get, Inject } from '@nestjs/common';
import {
  can,
  Describe,
  Extensions,
  MenuEntry,
  MetaSource,
  type Resource,
  Resources,
  SignedIn,
  Translator,
  UnitOfWork,
} from 'keelson/core';
import { type MenuItem, type Meta, metaSchema } from '../../../core/src/api.js';
import { KEELSON_OPTIONS, KeelsonController, type KeelsonSettings } from '../../../core/src/internal.js';
import { ResourceDescriber } from './resource-describer.js';

const RECORDS_ORDER = 150;

@KeelsonController('meta')
export class MetaController {
  constructor(
    @Inject(KEELSON_OPTIONS) private readonly options: KeelsonSettings,
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly describer: ResourceDescriber,
    private readonly translator: Translator,
    private readonly extensions: Extensions,
  ) {}

  @Get()
  @SignedIn()
  @Describe('The menu, resources and fields that the caller may use, in their language', metaSchema)
  async describe(): Promise<Meta> {
    const { actor, locale } = this.unit.call;
    const readable = this.resources.all.filter((resource) => resource.allows(actor, 'read'));
    const meta: Meta = {
      appName: this.options.appName,
      user: {
        id: actor.id,
        name: actor.name,
        displayName: actor.displayName ?? actor.name,
        permissions: [...actor.permissions].sort(),
      },
      locale: this.translator.languageOf(locale),
      locales: this.options.locales,
      menu: this.menu(readable),
      resources: [],
      modules: {},
    };
    for (const resource of readable) meta.resources.push(await this.describer.describe(resource, readable));
    for (const source of this.extensions.all(MetaSource))
      meta.modules[source.module] = await source.describe(actor, locale);
    return meta;
  }

  private menu(readable: Resource[]): MenuItem[] {
    const { actor, locale } = this.unit.call;
    const text = (key: string): string => this.translator.translate(locale, key);
    const pages = this.extensions
      .all(MenuEntry)
      .map((entry) => ({ ...entry, label: text(`menu.${entry.name}`) }));
    const lists = readable.flatMap(({ name, declaration: { menu } }) =>
      menu === false
        ? []
        : [{ section: 'records', path: `/r/${name}`, label: text(`resource.${name}`), ...menu }],
    );
    return [...pages, ...lists]
      .filter(({ permission }) => permission === undefined || can(actor, permission))
      .sort((a, b) => (a.order ?? RECORDS_ORDER) - (b.order ?? RECORDS_ORDER))
      .map(({ label, path, section, icon }) => ({
        label,
        path,
        icon,
        section: text(`menu.section.${section}`),
        setUp: section === 'set_up' || undefined,
      }));
  }
}
