import { Get, Param, Res } from '@nestjs/common';
import type { Response } from 'express';
import { AuditTrail } from 'keelson/audit';
import {
  type Actor,
  can,
  CurrentActor,
  Describe,
  Extensions,
  FileStore,
  type ListJson,
  Permission,
  Problem,
  QueryInput,
  Reauth,
  UnitOfWork,
} from 'keelson/core';
import { z } from 'zod';
import { KeelsonController, sendChunks } from '../../../core/src/internal.js';
import { type AccessJson, type PersonRef, responses } from '../api.js';
import { DeskAction } from '../people/desk-action.js';
import { People } from '../people/people.js';
import { privacyPermissions } from '../permissions.js';
import { AccessReport, reportQuery } from './access-report.js';
import { dataFileText } from './data-file-text.js';
import { DataFile } from './data-file.js';

@KeelsonController('privacy/:resource/:id')
export class AccessController {
  constructor(
    private readonly people: People,
    private readonly report: AccessReport,
    private readonly file: DataFile,
    private readonly trail: AuditTrail,
    private readonly unit: UnitOfWork,
    private readonly extensions: Extensions,
  ) {}

  @Get('access')
  @Permission(privacyPermissions.read, privacyPermissions.readOwn)
  @DeskAction('privacy.access')
  @Describe('List the reads, reveals and exports that included a person', responses.access)
  async access(
    @CurrentActor() actor: Actor,
    @Param() ref: PersonRef,
    @QueryInput(reportQuery) query: z.output<typeof reportQuery>,
  ): Promise<ListJson<AccessJson>> {
    const isOfficer = can(actor, privacyPermissions.read);
    if (!isOfficer && !this.people.isSelf(ref)) throw Problem.forbidden();
    const person = await this.people.get(ref);
    if (!isOfficer) return this.report.of(person, { ...query, view: 'person' });
    this.trail.record({ kind: 'privacy', model: person.resource.model.name, record: person.id });
    // An officer learns no more about who looked at their own data than anyone else does.
    const isSelf = this.people.isSelf({ ...ref, id: person.id });
    return this.report.of(person, isSelf ? { ...query, view: 'person' } : query);
  }

  @Get('export')
  @Permission(privacyPermissions.export)
  @Reauth()
  @DeskAction('privacy.export')
  @Describe("Get all of a person's data, unmasked, as a JSON file", 'file')
  async export(@Param() ref: PersonRef, @Res() response: Response): Promise<void> {
    const person = await this.people.getOther(ref);
    const text = dataFileText(await this.file.of(person), this.extensions.optional(FileStore));
    await this.unit.checkpoint();
    await sendChunks(response, text, () => response.attachment(`personal-data-${person.id}.json`));
  }
}
