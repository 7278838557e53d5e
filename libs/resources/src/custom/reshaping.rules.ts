import {
  can,
  type Change,
  Extensions,
  Problem,
  type RecordRules,
  Resources,
  RulesFor,
  UnitOfWork,
} from 'keelson/core';
import { TrailMasker } from '../../../audit/src/internal.js';
import { describeAdded, Reauthentication, Secrets } from '../../../core/src/internal.js';
import { CustomField } from './custom-field.entity.js';
import { StoredValues } from './stored-values.js';

/** Brings the stored values and the trail along when a field's type, choices or mask change. */
@RulesFor(CustomField)
export class ReshapingRules implements RecordRules<CustomField> {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly extensions: Extensions,
    private readonly values: StoredValues,
    private readonly trail: TrailMasker,
    private readonly secrets: Secrets,
  ) {}

  async saved(changes: readonly Change<CustomField>[]): Promise<void> {
    for (const change of changes)
      if (change.before && reshapes(change)) await this.reshape(change.before, change);
  }

  private async reshape(before: CustomField, change: Change<CustomField>): Promise<void> {
    const { actor } = this.unit;
    const { after } = change;
    if (change.touches('mask', 'permission')) this.extensions.optional(Reauthentication)?.require(actor);
    const resource = this.resources.ofModel(before.model)!;
    const from = describeAdded(resource.model, before, this.secrets);
    const to = describeAdded(resource.model, after, this.secrets);
    const values = await this.values.lock(resource, from);

    // Even a refusal to convert would say something about the values.
    const onlyHidesMore = after.mask === 'full' && !change.touches('permission', 'type', 'choices');
    if (values.length > 0 && before.permission && !onlyHidesMore && !can(actor, before.permission))
      throw new Problem(403, 'masked_field_change');

    const blame = change.touches('type') ? 'type' : 'choices';
    await this.values.convert(resource, values, { from, to, blame });
    if (after.mask && change.touches('mask')) await this.trail.mask(before.model, to.name, after.mask);
  }
}

function reshapes(change: Change<CustomField>): boolean {
  const losesChoice = change.before?.choices?.some((choice) => !change.after.choices?.includes(choice));
  return losesChoice === true || change.touches('type', 'mask', 'permission');
}
