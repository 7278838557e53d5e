import {
  type Change,
  Problem,
  type RecordRules,
  type Resource,
  Resources,
  RulesFor,
  sql,
  Translator,
  UnitOfWork,
} from 'keelson/core';
import { foldHeading, isStorableText } from '../../../core/src/internal.js';
import { CustomField } from './custom-field.entity.js';
import { defaultPermission, knownPermissions } from './permissions.js';

/** In use on one resource. Archived fields do not count. */
export const MAX_ADDED_FIELDS = 50;
const MAX_CHOICES = 200;
const MAX_CHOICE_LENGTH = 100;

/** What makes a definition valid, whatever the records hold. */
@RulesFor(CustomField)
export class CustomFieldRules implements RecordRules<CustomField> {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly translator: Translator,
  ) {}

  async check(changes: readonly Change<CustomField>[]): Promise<void> {
    // One change at a time, so that two cannot both take the last place or the same label.
    await this.unit.query(`SELECT pg_advisory_xact_lock(hashtext('keelson_custom_fields'))`);
    const open = this.resources.all.filter(({ model }) => model.custom);
    for (const change of changes) {
      const { before, after } = change;
      const resource = open.find(({ name, model }) =>
        before ? model.name === before.model : name === after.resource,
      );
      if (!resource) {
        change.reject('resource', 'not_choice', { choices: open.map(({ name }) => name).join(', ') });
        continue;
      }
      if (!before) change.values.model = resource.model.name;
      checkChoices(change);
      this.checkMask(change, resource);
      await this.checkNames(change, resource);
    }
  }

  async saved(changes: readonly Change<CustomField>[]): Promise<void> {
    const full = await this.unit.query(sql`
      SELECT FROM keelson_custom_fields WHERE NOT archived AND model = ANY (${changes.map(({ after }) => after.model)})
      GROUP BY model HAVING count(*) > ${MAX_ADDED_FIELDS}`);
    if (full.length > 0) throw new Problem(422, 'too_many_fields', { max: MAX_ADDED_FIELDS });
  }

  private checkMask(change: Change<CustomField>, resource: Resource): void {
    const { mask, permission, type } = change.after;
    if (!mask) {
      if (change.values.permission && !change.touches('mask'))
        change.reject('permission', 'permission_unused');
      else if (permission) change.values.permission = null;
    } else if (mask !== 'full' && type !== 'text') change.reject('mask', 'mask_needs_text');
    else if (!permission) change.values.permission = defaultPermission(resource);
    else if (change.touches('permission') && !knownPermissions(resource, this.resources).includes(permission))
      change.reject('permission', 'unknown_permission');
  }

  /** A file's heading must stand for one field, and it may be a name or a label. */
  private async checkNames(change: Change<CustomField>, { model }: Resource): Promise<void> {
    const { id = 0, name, label, archived } = change.after;
    const others = await this.unit.query<CustomField>(sql`
      SELECT name, label, archived FROM keelson_custom_fields WHERE model = ${model.name} AND id <> ${id}`);
    const namesake = others.find((other) => foldHeading(other.name) === foldHeading(name));
    if (!/^[a-z]\w{0,39}$/.test(name) || name in Object.prototype) change.reject('name', 'field_name');
    else if (namesake && !change.before) change.reject('name', namesake.archived ? 'name_archived' : 'taken');
    if (archived || !change.touches('label', 'archived')) return;
    const { translator } = this;
    const declared = model.allFields.filter((field) => !model.added.some((each) => each === field));
    const words = [
      ...others.filter((other) => !other.archived).map((other) => other.label),
      ...declared.flatMap((field) => [
        field.name,
        ...translator.languages.map((language) => translator.fieldLabel(language, field)),
      ]),
    ];
    if (words.map(foldHeading).includes(foldHeading(label))) change.reject('label', 'label_taken');
  }
}

function checkChoices(change: Change<CustomField>): void {
  const { type, choices } = change.after;
  if (type !== 'choice') {
    if (choices) change.values.choices = null;
    return;
  }
  if (!Array.isArray(choices) || choices.length === 0) return change.reject('choices', 'required');
  const isChoice = (each: unknown): boolean =>
    typeof each === 'string' &&
    isStorableText(each) &&
    /^\S(.*\S)?$/u.test(each) &&
    each.length <= MAX_CHOICE_LENGTH;
  if (choices.length > MAX_CHOICES) change.reject('choices', 'too_many', { max: MAX_CHOICES });
  else if (
    !choices.every(isChoice) ||
    new Set(choices.map((each) => each.toLowerCase())).size < choices.length
  )
    change.reject('choices', 'choice_list', { max: MAX_CHOICE_LENGTH });
}
