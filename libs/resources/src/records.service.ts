import { Injectable } from '@nestjs/common';
import {
  type Change,
  type ListJson,
  type ListQuery,
  type RecordId,
  type RecordJson,
  Records,
  type Resource,
  type Sql,
  type Stored,
} from 'keelson/core';
import { RecordLists } from './reading/record-lists.js';
import { RecordReader } from './reading/record-reader.js';
import { RecordTable } from './writing/record-table.js';
import { RecordWriter } from './writing/record-writer.js';
import { RuleRunner } from './writing/rule-runner.js';

/** Core's `Records`, put together from the parts that read and write. */
@Injectable()
export class RecordsService extends Records {
  constructor(
    private readonly lists: RecordLists,
    private readonly reader: RecordReader,
    private readonly writer: RecordWriter,
    private readonly table: RecordTable,
    private readonly rules: RuleRunner,
  ) {
    super();
  }

  list<Entity>(resource: Resource<Entity>, query: ListQuery, where?: Sql): Promise<ListJson> {
    return this.lists.page(untyped(resource), query, where);
  }

  get<Entity>(resource: Resource<Entity>, id: RecordId): Promise<RecordJson> {
    return this.reader.one(untyped(resource), id);
  }

  getMany<Entity>(resource: Resource<Entity>, ids: readonly RecordId[]): Promise<RecordJson[]> {
    return this.reader.many(untyped(resource), ids);
  }

  async create<Entity>(resource: Resource<Entity>, input: unknown): Promise<RecordJson> {
    return this.get(resource, await this.writer.create(untyped(resource), input));
  }

  async update<Entity>(resource: Resource<Entity>, id: RecordId, input: unknown): Promise<RecordJson> {
    await this.writer.update(untyped(resource), id, input);
    return this.get(resource, id);
  }

  delete<Entity>(resource: Resource<Entity>, id: RecordId, version?: number): Promise<void> {
    return this.writer.delete(untyped(resource), id, version);
  }

  load<Entity>(resource: Resource<Entity>, id: RecordId): Promise<Stored<Entity>> {
    return this.table.load(resource, id);
  }

  lock<Entity>(resource: Resource<Entity>, id: RecordId): Promise<Stored<Entity>> {
    return this.table.lock(resource, id);
  }

  lockWhere<Entity>(resource: Resource<Entity>, where: Sql): Promise<Stored<Entity>[]> {
    return this.table.lockWhere(resource, where);
  }

  applyRules<Entity>(resource: Resource<Entity>, changes: readonly Change<Entity>[]): Promise<void> {
    return this.rules.check(resource, changes);
  }

  announce<Entity>(resource: Resource<Entity>, changes: readonly Change<Entity>[]): Promise<void> {
    return this.rules.announce(resource, changes);
  }
}

function untyped<Entity>(resource: Resource<Entity>): Resource {
  return resource as unknown as Resource;
}
