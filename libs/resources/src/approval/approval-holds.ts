import { randomUUID } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import {
  type Change,
  Extensions,
  Problem,
  type Proposal,
  type RecordRules,
  type Resource,
  Resources,
  SetupError,
  sql,
  Translator,
  UnitOfWork,
} from 'keelson/core';
import { type ModelField, Reauthentication } from '../../../core/src/internal.js';
import { rulesOf } from '../writing/rules-of.js';
import { hasKeyIn } from '../writing/stored-records.js';
import { idOf } from '../writing/write-rows.js';

/** Takes the fields that a resource declares as `byApproval` out of a save. */
@Injectable()
export class ApprovalHolds implements OnModuleInit {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly extensions: Extensions,
    private readonly translator: Translator,
  ) {}

  onModuleInit(): void {
    const unserved = this.resources.all.filter((each) => each.declaration.byApproval && !this.placeOf(each));
    SetupError.throwIfAny(
      unserved.map(
        ({ name, declaration }) =>
          `Resource "${name}": its changes wait in ${declaration.byApproval?.waitsIn.name}, which must be a resource with a "propose" rule.`,
      ),
    );
  }

  /** It runs after the entity's `hold` rules. */
  async hold(resource: Resource, changes: readonly Change[]): Promise<void> {
    for (const [change, fields] of await this.waiting(resource, changes)) {
      this.demandFreshSignIn(resource, change, fields);
      // A change can wait in one place only.
      if (change.held) for (const { name } of fields) change.reject(name, 'save_separately');
      if (change.errors.length === 0 && !change.approval) this.holdFields(resource, change, fields);
    }
  }

  private holdFields(resource: Resource, change: Change, fields: readonly ModelField[]): void {
    const { place, rules } = this.placeOf(resource)!;
    const { locale } = this.unit.call;
    const proposal = proposalOf(resource, change, fields);
    const message = this.translator.translate(locale, 'approval.held', {
      labels: fields.map((field) => this.translator.fieldLabel(locale, field)).join(', '),
      place: this.translator.translate(locale, `resource.${place.name}`),
    });
    change.hold(
      fields.map(({ column }) => column.property),
      { message, resource: place.name, id: proposal.id, store: () => rules.propose!(proposal) },
    );
  }

  /** Returns the updates that touch a field which waits on their row, with those fields. */
  private async waiting(resource: Resource, all: readonly Change[]): Promise<[Change, ModelField[]][]> {
    const declared = Object.keys(resource.declaration.byApproval?.fields ?? {}).map((name) =>
      resource.field(name)!,
    );
    const touched = (change: Change): ModelField[] =>
      declared.filter(({ column }) => change.touches(column.property));
    const changes = all.filter(
      (change) => change.before && change.approval !== 'approved' && touched(change).length > 0,
    );
    const names = changes.length > 0 ? resource.byApproval(this.unit.actor) : undefined;
    if (!names) return [];
    const ids = changes.map((change) => idOf(resource, change));
    const rows = await this.unit.query<{ id: unknown; names: string[] }>(sql`
      SELECT ${resource.id()} AS id, ${names} AS names FROM ${resource.from()}
      WHERE ${hasKeyIn(resource, ids)} AND ${names} IS NOT NULL`);
    const namesById = new Map(rows.map((row) => [String(row.id), row.names]));
    return changes.flatMap((change, index): [Change, ModelField[]][] => {
      const waits = namesById.get(String(ids[index]));
      const fields = waits ? touched(change).filter(({ name }) => waits.includes(name)) : [];
      return fields.length > 0 ? [[change, fields]] : [];
    });
  }

  private demandFreshSignIn({ declaration }: Resource, change: Change, fields: readonly ModelField[]): void {
    const guarded = fields.filter(({ name }) => declaration.byApproval?.reauth?.includes(name));
    try {
      if (guarded.length > 0) this.extensions.optional(Reauthentication)?.require(this.unit.actor);
    } catch (error) {
      // One row must not stop a whole import or undo.
      if (!(error instanceof Problem) || (change.row === undefined && !change.isUndo)) throw error;
      for (const { name } of guarded) change.reject(name, 'needs_fresh_sign_in');
    }
  }

  private placeOf({ declaration }: Resource): { place: Resource; rules: RecordRules } | undefined {
    const place = this.resources.all.find(({ model }) => model.entity === declaration.byApproval?.waitsIn);
    const rules = place && rulesOf(this.extensions, place).find((each) => each.propose);
    return rules && { place, rules };
  }
}

export function proposalOf(resource: Resource, change: Change, fields: readonly ModelField[]): Proposal {
  const isDated = fields.some(({ name }) => resource.declaration.dated?.fields.includes(name));
  return {
    id: randomUUID(),
    resource,
    record: change.before!,
    values: Object.fromEntries(fields.map(({ name, column }) => [name, change.values[column.property]])),
    effectiveOn: isDated ? change.effectiveOn : undefined,
  };
}
