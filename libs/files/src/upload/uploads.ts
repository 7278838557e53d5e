import { Injectable } from '@nestjs/common';
import type { Request } from 'express';
import { type Call, Contributes, type FileJson, FileStore, UnitObserver, UnitOfWork } from 'keelson/core';
import { discardRest, Idempotency } from '../../../core/src/internal.js';
import { FileLists, type Place } from '../file-lists.js';
import { LooseFiles } from '../store/loose-files.js';
import { type Received, receiveFile } from './receive-file.js';

/** Stores an upload with no transaction open, and then puts it in its record in a short one. */
@Injectable()
@Contributes(UnitObserver)
export class Uploads implements UnitObserver {
  private readonly begun = new WeakMap<Call, string>();

  constructor(
    private readonly unit: UnitOfWork,
    private readonly lists: FileLists,
    private readonly loose: LooseFiles,
    private readonly store: FileStore,
    private readonly idempotency: Idempotency,
  ) {}

  async add(place: Place, request: Request): Promise<FileJson> {
    const key = request.header('idempotency-key');
    const { id, digest, ...facts } = await this.receive(place, request);
    // A repeat has stored a second copy, which no record keeps.
    this.unit.afterCommit(() => this.loose.drop(id));
    const attach = async (): Promise<FileJson> => {
      await this.lists.add(place, { id, ...facts });
      await this.loose.keep(id);
      return { id, ...facts };
    };
    if (!key) return attach();
    return this.idempotency.once(
      {
        key,
        namespace: '',
        input: [request.originalUrl, facts.name, digest],
        serialize: (file) => JSON.stringify(file),
        recordsOf: () => [{ model: place.resource.model.name, ids: [place.id] }],
      },
      attach,
    );
  }

  async afterFailure(call: Call): Promise<void> {
    const id = this.begun.get(call);
    if (id) await this.loose.drop(id);
  }

  private async receive(place: Place, request: Request): Promise<Received & { id: string }> {
    try {
      await this.lists.admit(place);
      await this.unit.checkpoint();
      const id = await this.loose.begin();
      this.begun.set(this.unit.call, id);
      const put = (index: number, bytes: Buffer): Promise<void> => this.store.put(id, index, bytes);
      return { id, ...(await receiveFile(request, place.limits, put)) };
    } catch (error) {
      await discardRest(request);
      throw error;
    }
  }
}
