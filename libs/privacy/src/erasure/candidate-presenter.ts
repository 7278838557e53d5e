import { Injectable } from '@nestjs/common';
import { auditPermissions } from 'keelson/audit';
import { can, ReadLog, type Resource, Resources, type Sql, sql, Translator, UnitOfWork } from 'keelson/core';
import { COMMENT, Mentions } from '../../../audit/src/internal.js';
import { maskOf, pathInRows } from '../../../core/src/internal.js';
import type { CandidateJson } from '../api.js';
import { columnNamed, fieldAt, isAmong } from '../map/columns.js';
import type { PersonIdentifiers } from '../people/identifiers.js';
import { type Candidate, isTicked, type ModuleCandidate, type RecordCandidate, TRAIL } from './candidates.js';

type Place = Pick<CandidateJson, 'model' | 'field' | 'labels' | 'excerpt'>;

const CONTEXT_LENGTH = 60;

/** Describes candidates to the officer, without telling more than the records themselves would. */
@Injectable()
export class CandidatePresenter {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly resources: Resources,
    private readonly translator: Translator,
    private readonly readLog: ReadLog,
  ) {}

  async present(candidates: readonly Candidate[], identifiers: PersonIdentifiers): Promise<CandidateJson[]> {
    const labels = await this.readable(candidates.filter((candidate) => 'record' in candidate));
    const excerptOf = excerpts(identifiers);
    const items = candidates.flatMap((candidate): CandidateJson[] => {
      const { id, match } = candidate;
      const common = { id, match, ticked: isTicked(candidate) };
      if ('source' in candidate) return [{ ...common, ...this.inModule(candidate), count: candidate.count }];
      const place = this.inRecord(candidate);
      const record = labels.get(candidate);
      if (record === undefined) return [{ ...common, ...place, count: 1 }];
      return [
        { ...common, ...place, count: 1, labels: { ...place.labels, record }, excerpt: excerptOf(candidate) },
      ];
    });
    // The order uses only what is shown, so a position says nothing about a hidden record.
    const order = ({ ticked, excerpt, labels: { model, record }, id }: CandidateJson): string =>
      [Number(!ticked), Number(!excerpt), model, record, id].join('\0');
    return items.sort((a, b) => (order(a) < order(b) ? -1 : 1));
  }

  private inModule({ source }: ModuleCandidate): Place {
    if (source === TRAIL) return this.confidential();
    return { model: source, field: 'text', labels: { model: this.text(`eraser.${source}`) } };
  }

  private inRecord({ model, field }: RecordCandidate): Place {
    const resource = this.resources.ofModel(model);
    // That a case mentions a name would already suggest that someone of that name has a case.
    if (!resource || resource.declaration.asksReason) return this.confidential();
    const declared = resource.field(field);
    const inRows = this.translator.pathLabel(this.unit.call.locale, resource.model, field);
    const other = field === COMMENT ? this.text('privacy.comments') : (inRows ?? field);
    const label = declared ? this.translator.fieldLabel(this.unit.call.locale, declared) : other;
    return { model, field, labels: { model: this.text(`model.${model}`), field: label } };
  }

  private confidential(): Place {
    return { model: 'confidential', field: 'text', labels: { model: this.text('privacy.confidential') } };
  }

  /** Returns the record's label for each candidate whose text the officer may read, and logs those reads. */
  private async readable(candidates: readonly RecordCandidate[]): Promise<Map<Candidate, string>> {
    const labels = new Map<Candidate, string>();
    const language = this.translator.languageOf(this.unit.call.locale);
    for (const resource of this.resources.all) {
      const ofModel = candidates.filter(({ model }) => model === resource.model.name);
      for (const field of new Set(ofModel.map((candidate) => candidate.field))) {
        const group = ofModel.filter((candidate) => candidate.field === field);
        const ids = group.map(({ record }) => record);
        const rows = await this.unit.read<{ id: string; label: string | null }>(sql`
          SELECT ${resource.id()}::text AS id, ${resource.label(language)} AS label FROM ${resource.from()}
          WHERE ${isAmong(resource.model, ids)} AND ${this.mayRead(resource, field)}`);
        const byId = new Map(rows.map(({ id, label }) => [id, label ?? '']));
        if (resource.model.sensitive && byId.size > 0)
          this.readLog.note(resource.model.name, [...byId.keys()]);
        for (const candidate of group) {
          const label = byId.get(candidate.record);
          if (label !== undefined) labels.set(candidate, label);
        }
      }
    }
    return labels;
  }

  private mayRead(resource: Resource, name: string): Sql | false {
    const { actor } = this.unit;
    const field = fieldAt(resource.model, name);
    if (resource.declaration.asksReason || field?.column.mask || (!field && name !== COMMENT)) return false;
    const { sensitive } = resource.model;
    const subject = columnNamed(resource.model, sensitive?.subject);
    const isAboutNobody = subject ? sql`${sql.identifier(subject.name)} IS NULL` : !sensitive;
    // The trail shows these values to the officer anyway.
    const throughTrail = can(actor, auditPermissions.readValues) && isAboutNobody;
    const shownIn = pathInRows(resource.model, name)?.rows ?? field;
    const visible = shownIn ? resource.visible(shownIn, actor) : resource.fullyVisible(actor);
    return sql.and(sql.or(resource.allows(actor, 'read'), throughTrail), resource.scope(actor), visible);
  }

  private text(key: string): string {
    return this.translator.translate(this.unit.call.locale, key);
  }
}

/** The person's masked values stay masked, since the excerpt says whose they are. */
function excerpts(identifiers: PersonIdentifiers): (candidate: RecordCandidate) => CandidateJson['excerpt'] {
  const { unique, shared, name, masked } = identifiers;
  const byKind = { unique: new Mentions(unique), shared: new Mentions(shared), name: new Mentions(name) };
  const secrets = new Mentions(masked);
  const mask = (text: string): string =>
    secrets.redact(text, (value) => maskOf(value, value.includes('@') ? 'email' : 'last4'));
  return ({ text, match, past }) => {
    const parts = byKind[match].split(text);
    if (!parts) return undefined;
    const [before, after] = [[...mask(parts.before)], [...mask(parts.after)]];
    return {
      before: (before.length > CONTEXT_LENGTH ? '…' : '') + before.slice(-CONTEXT_LENGTH).join(''),
      match: mask(parts.match),
      after: after.slice(0, CONTEXT_LENGTH).join('') + (after.length > CONTEXT_LENGTH ? '…' : ''),
      past,
    };
  };
}
