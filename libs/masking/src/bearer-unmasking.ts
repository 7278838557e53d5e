import { Injectable } from '@nestjs/common';
import { AuditTrail } from 'keelson/audit';
import { can, Contributes, type Masked, Models, Resources, UnitOfWork } from 'keelson/core';
import { DataSource } from 'typeorm';
import { ResponseInterceptor, isPlainData, originalOf, recordIdOf } from '../../core/src/internal.js';

/** In a hand-written route's response to a bearer client, replaces the masks that it may reveal with their values. */
@Injectable()
@Contributes(ResponseInterceptor)
export class BearerUnmasking implements ResponseInterceptor {
  readonly order = 10;
  /** The record that each value was loaded from, which the log must name even after a copy into a DTO. */
  private readonly owners = new WeakMap<object, string>();

  constructor(
    dataSource: DataSource,
    private readonly models: Models,
    private readonly resources: Resources,
    private readonly unit: UnitOfWork,
    private readonly trail: AuditTrail,
  ) {
    for (const { entity } of models.all.filter(({ columns }) => columns.some((column) => column.mask))) {
      dataSource.subscribers.push({
        listenTo: () => entity,
        afterLoad: (loaded: object) => this.remember(loaded),
      });
    }
  }

  intercept(body: unknown): unknown {
    return this.unit.actor.via === 'bearer' ? this.unmask(body, new Set()) : body;
  }

  private unmask(value: unknown, ancestors: Set<object>): unknown {
    const masked = originalOf(value);
    if (masked) return this.reveal(masked) ?? value;
    if (!isPlainData(value) || ancestors.has(value)) return value;
    this.remember(value);
    ancestors.add(value);
    const changed = Object.entries(value).flatMap(([key, item]) => {
      const unmasked = this.unmask(item, ancestors);
      return Object.is(unmasked, item) ? [] : [[key, unmasked]];
    });
    ancestors.delete(value);
    if (changed.length === 0) return value;
    // A copy, since the handler may keep the original.
    const copy: object = Array.isArray(value) ? [] : Object.create(Object.getPrototypeOf(value) as object);
    return Object.assign(copy, value, Object.fromEntries(changed));
  }

  /** Returns nothing if it must stay masked, as a value of unknown origin does: its reveal could not be logged. */
  private reveal(masked: Masked<unknown>): unknown {
    const { origin } = masked;
    const id = this.owners.get(masked);
    if (!origin || id === undefined || !can(this.unit.actor, origin.permission)) return undefined;
    if (this.dependsOnRow(origin.model)) return undefined;
    this.trail.noteRevealed(origin.model, id, [origin.field]);
    return masked.unmask();
  }

  /** Whether the actor's permission counts on some rows only. No query can be made here to tell which. */
  private dependsOnRow(model: string): boolean {
    const resource = this.resources.ofModel(model);
    return (resource?.declaration.unmaskable?.(resource.columns(), this.unit.actor) ?? true) !== true;
  }

  private remember(entity: object): void {
    const model = this.models.find(entity.constructor);
    const id = model && recordIdOf(model, entity);
    if (id === undefined) return;
    for (const value of Object.values(entity)) {
      const masked = originalOf(value);
      if (masked && !this.owners.has(masked)) this.owners.set(masked, id);
    }
  }
}
