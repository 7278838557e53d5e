import { Injectable } from '@nestjs/common';
import type {
  Change,
  ListJson,
  ListQuery,
  Proposal,
  RecordId,
  RecordJson,
  Records,
  Resource,
  Sql,
  Stored,
} from 'keelson/core';
import type { HeldJson } from '../../core/src/api.js';
import { Proposals } from './approval/proposals.js';
import { RecordLists } from './reading/record-lists.js';
import { RecordReader } from './reading/record-reader.js';
import { RecordLocks } from './writing/record-locks.js';
import { RecordWriter } from './writing/record-writer.js';
import { StoredRecords } from './writing/stored-records.js';

/** `Records` for an app's own code. */
@Injectable()
export class RecordsService implements Records {
  constructor(
    private readonly lists: RecordLists,
    private readonly reader: RecordReader,
    private readonly stored: StoredRecords,
    private readonly writer: RecordWriter,
    private readonly locks: RecordLocks,
    private readonly proposals: Proposals,
  ) {}

  list<Entity>(resource: Resource<Entity>, query: ListQuery, where?: Sql): Promise<ListJson> {
    return this.lists.page(untyped(resource), query, where);
  }

  get<Entity>(resource: Resource<Entity>, id: RecordId, on?: string): Promise<RecordJson> {
    return this.reader.one(untyped(resource), id, on);
  }

  getMany<Entity>(resource: Resource<Entity>, ids: readonly RecordId[]): Promise<RecordJson[]> {
    return this.reader.many(untyped(resource), ids);
  }

  async create<Entity>(resource: Resource<Entity>, input: unknown): Promise<RecordJson> {
    return this.reader.afterSave(await this.writer.create(untyped(resource), input));
  }

  async update<Entity>(resource: Resource<Entity>, id: RecordId, input: unknown): Promise<RecordJson> {
    return this.reader.afterSave(await this.writer.update(untyped(resource), id, input));
  }

  delete<Entity>(resource: Resource<Entity>, id: RecordId, version?: number): Promise<HeldJson | undefined> {
    return this.writer.delete(untyped(resource), id, version);
  }

  draftProposal<Entity>(resource: Resource<Entity>, id: RecordId, input: object): Promise<Proposal> {
    return this.proposals.draft(untyped(resource), id, input);
  }

  applyApproved<Entity>(resource: Resource<Entity>, id: RecordId, input: object): Promise<void> {
    return this.proposals.apply(untyped(resource), id, input);
  }

  load<Entity>(resource: Resource<Entity>, id: RecordId): Promise<Stored<Entity>> {
    return this.stored.load(untyped(resource), id) as Promise<Stored<Entity>>;
  }

  lock<Entity>(resource: Resource<Entity>, id: RecordId): Promise<Stored<Entity>> {
    return this.locks.one(untyped(resource), id) as Promise<Stored<Entity>>;
  }

  validate<Entity>(resource: Resource<Entity>, input: Readonly<Record<string, unknown>>): Change<Entity> {
    return this.writer.validate(untyped(resource), input) as unknown as Change<Entity>;
  }
}

function untyped<Entity>(resource: Resource<Entity>): Resource {
  return resource as unknown as Resource;
}
