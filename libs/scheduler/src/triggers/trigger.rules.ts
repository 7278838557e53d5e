import { type Change, type RecordRules, type Resource, Resources, RulesFor, UnitOfWork } from 'keelson/core';
import { KnownRecords } from '../../../audit/src/internal.js';
import { AutomationGuard } from '../automations/automation-guard.js';
import { isEventSource, transitionsOf, watchableFields } from './event-sources.js';
import { Trigger } from './trigger.entity.js';

@RulesFor(Trigger)
export class TriggerRules implements RecordRules<Trigger> {
  constructor(
    private readonly guard: AutomationGuard,
    private readonly known: KnownRecords,
    private readonly resources: Resources,
    private readonly unit: UnitOfWork,
  ) {}

  async check(changes: readonly Change<Trigger>[]): Promise<void> {
    for (const change of changes) {
      await this.guard.check(change);
      this.checkEvent(change);
      // The event decides which of its creator's records the script is given.
      if (
        change.after.runAsId !== this.unit.actor.id &&
        change.touches('resource', 'event', 'transition', 'fields')
      )
        Object.assign(change.values, { enabled: false, offReason: 'changed_by_other' });
    }
  }

  /** Refuses a trigger that could never fire. */
  private checkEvent(change: Change<Trigger>): void {
    const { resource, event, transition } = change.after;
    const sources = this.resources.all.filter((each) => isEventSource(each, this.unit.actor));
    const source = sources.find(({ name }) => name === resource);
    if (!source)
      return change.reject('resource', 'not_choice', { choices: sources.map(({ name }) => name).join(', ') });

    this.checkFields(change, source);
    if (event === 'deleted' && !this.known.knowsDeleted(source, this.unit.actor))
      change.reject('event', 'deletions_unknown');

    const transitions = transitionsOf(source);
    if (event !== 'transitioned') {
      if (transition) change.reject('transition', 'transition_unused');
    } else if (transitions.length === 0) change.reject('event', 'no_transitions');
    else if (transition && !transitions.includes(transition))
      change.reject('transition', 'not_choice', { choices: transitions.join(', ') });
  }

  private checkFields(change: Change<Trigger>, source: Resource): void {
    const { event, fields } = change.after;
    if (fields == null) return;
    const choices = watchableFields(source).map(({ name }) => name);
    if (Array.isArray(fields) && fields.length === 0) change.values.fields = null;
    else if (event !== 'changed') change.reject('fields', 'fields_unused');
    else if (choices.length === 0) change.reject('fields', 'no_fields');
    else if (!Array.isArray(fields) || !fields.every((field) => choices.includes(field)))
      change.reject('fields', 'not_choice', { choices: choices.join(', ') });
  }
}
