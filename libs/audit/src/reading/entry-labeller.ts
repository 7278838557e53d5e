import { Injectable } from '@nestjs/common';
import { Extensions, Models, ReadLog, Resources, sql, Translator, UnitOfWork } from 'keelson/core';
import { humanize, linksNamed, pathInRows } from '../../../core/src/internal.js';
import type { AuditEntryJson, EntryLabels } from '../api.js';
import { groupIds, hasKeyAmong } from './record-keys.js';
import { UserNames } from './user-names.js';

interface Pointer {
  readonly field: string;
  readonly model: string;
  readonly id: string;
}

/** Finds the labels for the names and ids in entries. It checks no rights: pass it only what the reader may see. */
@Injectable()
export class EntryLabeller {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly models: Models,
    private readonly resources: Resources,
    private readonly translator: Translator,
    private readonly extensions: Extensions,
    private readonly users: UserNames,
  ) {}

  /** The labels of each entry, except that of its own record. */
  async label(entries: readonly AuditEntryJson[]): Promise<EntryLabels[]> {
    const users = await this.users.of(
      entries.flatMap(({ user, transition }) => [user, transition?.onBehalfOf ?? user]),
    );
    const nameOf = (user: string): string => users.get(user) ?? user;
    const related = await this.relatedLabels(entries.flatMap((entry) => this.pointers(entry)));
    return entries.map((entry) => ({
      ...this.words(entry),
      user: nameOf(entry.user),
      onBehalfOf: entry.transition?.onBehalfOf && nameOf(entry.transition.onBehalfOf),
      relations: Object.fromEntries(
        this.pointers(entry).flatMap(({ field, model, id }) => {
          const label = related.get(`${model}:${id}`);
          return label === undefined ? [] : [[`${field}:${id}`, label]];
        }),
      ),
    }));
  }

  /** The labels of the records that still exist, by `<model>:<id>`. */
  async recordLabels(records: Iterable<readonly [model: string, id: string]>): Promise<Map<string, string>> {
    const language = this.translator.languageOf(this.unit.call.locale);
    const labels = new Map<string, string>();
    for (const [model, ids] of groupIds(records)) {
      const resource = this.resources.ofModel(model);
      if (!resource) continue;
      const rows = await this.unit.read<{ id: string; label: string }>(sql`
        SELECT ${resource.id()}::text AS id, ${resource.label(language)} AS label
        FROM ${resource.from()} WHERE ${hasKeyAmong(resource, ids)}`);
      for (const { id, label } of rows) labels.set(`${model}:${id}`, label);
    }
    return labels;
  }

  private words(entry: AuditEntryJson): Omit<EntryLabels, 'user' | 'relations'> {
    const { kind, action, model, screen, transition, changes, revealed = [] } = entry;
    const { locale } = this.unit.call;
    const word = (name: string, ...prefixes: string[]): string =>
      prefixes.map((prefix) => this.translator.find(locale, `${prefix}.${name}`)).find(Boolean) ??
      humanize(name.replaceAll('.', '_'));
    const actionLabel = (name: string): string =>
      this.resources.all.some((resource) => resource.name === screen) && name.startsWith(`${screen}.`)
        ? (this.translator.find(locale, `audit.action.${name}`) ??
          this.translator.translate(locale, `action.${name}`))
        : word(name, 'audit.action', 'audit.kind', `workflow.${model}`, 'workflow');
    const fields = [...changes.map((change) => change.field), ...revealed];
    return {
      kind: word(kind, 'audit.kind'),
      action: action ? actionLabel(action) : undefined,
      model: model ? word(model, 'model') : undefined,
      screen: screen ? word(screen, 'resource', 'menu') : undefined,
      transition: transition && word(transition.name, `workflow.${model}`, 'workflow'),
      fields: Object.fromEntries(
        fields.map((field) => [
          field,
          this.translator.pathLabel(locale, this.models.find(model), field) ?? word(field, `field.${model}`),
        ]),
      ),
    };
  }

  private pointers({ model, changes }: AuditEntryJson): Pointer[] {
    const owner = this.models.find(model);
    return changes.flatMap(({ field, old, new: now }) => {
      const column = owner?.columns.find((each) => each.field === field) ?? pathInRows(owner, field)?.column;
      const target = this.models.find(column?.target ?? linksNamed(owner, field)?.target);
      return [old, now].flatMap((id) => (target && id !== null ? [{ field, model: target.name, id }] : []));
    });
  }

  /** As in a record, a relation's label shows to whoever sees the relation. */
  private async relatedLabels(pointers: readonly Pointer[]): Promise<Map<string, string>> {
    const labels = await this.recordLabels(pointers.map(({ model, id }) => [model, id]));
    for (const { model, id } of pointers)
      if (labels.has(`${model}:${id}`)) this.extensions.optional(ReadLog)?.note(model, [id]);
    return labels;
  }
}
