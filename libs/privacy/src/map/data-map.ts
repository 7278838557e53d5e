import { Inject, Injectable } from '@nestjs/common';
import { type Model, Models, Problem, type Resource, Resources, SetupError } from 'keelson/core';
import { type ModelField, storedFields } from '../../../core/src/internal.js';
import { PRIVACY_OPTIONS, type PrivacySettings } from '../privacy.options.js';
import { optionMistakes } from './check-options.js';
import { holdsText, isPersonal } from './columns.js';
import type { FreeText } from './free-text.js';
import { type Holding, holdingsIn } from './holdings.js';

/** Where personal data lives, as the entities declare it. */
@Injectable()
export class DataMap {
  /** The resources whose records are people. */
  readonly people: readonly Resource[];
  readonly holdings: readonly Holding[];

  constructor(
    @Inject(PRIVACY_OPTIONS) options: PrivacySettings,
    private readonly models: Models,
    resources: Resources,
  ) {
    SetupError.throwIfAny(optionMistakes(options, models));
    this.holdings = holdingsIn(models.all, options.models);
    this.people = resources.all.filter(({ model }) => this.isPerson(model));
  }

  /** It grows as admins add fields. */
  get freeText(): readonly FreeText[] {
    const { models } = this;
    const collections = models.all.flatMap((model) => model.collections);
    return models.all.flatMap((model) => {
      const within = collections
        .filter((each) => each.kind === 'rows')
        .find(({ table }) => table.entity === model.entity);
      const owner = models.find(within?.model) ?? model;
      return storedFields(model)
        .filter((field) => this.isFreeText(owner, field))
        .map((field) => ({ model, field, within }));
    });
  }

  /** Takes a name that a client sent. Throws a 404 unless it is a resource of people. */
  peopleNamed(name: string): Resource {
    const resource = this.people.find((each) => each.name === name);
    if (!resource) throw Problem.notFound();
    return resource;
  }

  /** The person's own model comes first. */
  holdingsOf(person: Model): Holding[] {
    const holdings = this.holdings.filter((holding) => holding.person === person);
    return holdings.sort((a, b) => Number(b.model === person) - Number(a.model === person));
  }

  private isPerson(model: Model): boolean {
    return this.holdings.some((holding) => holding.model === model && holding.person === model);
  }

  /** A person's or a user's own name is not free text: a namesake keeps theirs. */
  private isFreeText(model: Model, field: ModelField): boolean {
    const { column } = field;
    if (field.kind !== 'text' || !holdsText(column) || column.metadata.isPrimary) return false;
    const isAboutSomeone = (model.sensitive ?? column.added) !== undefined && !this.isPerson(model);
    return field.multiline === true || !isPersonal(field) || isAboutSomeone;
  }
}
