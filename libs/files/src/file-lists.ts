import { Injectable } from '@nestjs/common';
import { Change, type FileJson, Problem, type Resource, type Stored, UnitOfWork } from 'keelson/core';
import type { FileLimits, ModelField } from '../../core/src/internal.js';
import { RecordLocks, RecordWriter, StoredRecords } from '../../resources/src/internal.js';
import { LooseFiles } from './store/loose-files.js';

/** One file field of one record. */
export interface Place {
  readonly resource: Resource;
  readonly id: string;
  readonly field: ModelField;
  readonly limits: FileLimits;
}

export function placeOf(resource: Resource, { id, field: name }: { id: string; field: string }): Place {
  const field = resource.field(name);
  if (!field?.column.files) throw Problem.notFound();
  return { resource, id, field, limits: field.column.files };
}

/** Changes a record's list of files through the writer, so its rules, version, history and workflow all apply. */
@Injectable()
export class FileLists {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly stored: StoredRecords,
    private readonly writer: RecordWriter,
    private readonly locks: RecordLocks,
    private readonly loose: LooseFiles,
  ) {}

  /** Refuses an upload before its content is read. `add` decides again, on the locked row. */
  async admit(place: Place): Promise<void> {
    requireEditable(place, await this.stored.load(place.resource, place.id));
  }

  add(place: Place, file: FileJson): Promise<void> {
    const { maxFiles: max } = place.limits;
    return this.change(place, (files) => {
      if (max === 1) return [file];
      if (files.length >= max)
        throw Problem.invalid({ field: 'file', code: 'too_many_files', params: { max } });
      return [...files, file];
    });
  }

  remove(place: Place, fileId: string): Promise<void> {
    return this.change(place, (files) => files.toSpliced(indexOf(files, fileId), 1));
  }

  async share(place: Place, fileId: string, shared: boolean): Promise<FileJson> {
    let changed!: FileJson;
    await this.change(place, (files) => {
      const index = indexOf(files, fileId);
      const { id, name, size, type } = files[index] as FileJson;
      changed = { id, name, size, type, ...(shared && { shared }) };
      return files[index]?.shared === changed.shared ? files : files.with(index, changed);
    });
    return changed;
  }

  private async change(place: Place, edit: (files: FileJson[]) => FileJson[]): Promise<void> {
    const { resource, id, field } = place;
    const stored = await this.locks.one(resource, id);
    requireEditable(place, stored);
    const before = (stored.entity[field.column.property] ?? []) as FileJson[];
    const after = edit(before);
    if (after === before) return;
    const change = new Change(stored.entity, { [field.column.property]: after.length > 0 ? after : null });
    await this.writer.saveLocked(resource, [change]);
    // No record would hold the content while the change waits.
    if (change.held) throw new Problem(409, 'file_cannot_wait');
    if (after.length <= before.length) this.unit.afterCommit(() => this.loose.sweep());
  }
}

function requireEditable({ field }: Place, { editable, hidden }: Stored): void {
  if (hidden.has(field.name)) throw Problem.forbidden();
  if (!editable) throw new Problem(403, 'not_editable');
}

function indexOf(files: readonly FileJson[], id: string): number {
  const index = files.findIndex((file) => file.id === id);
  if (index < 0) throw Problem.notFound();
  return index;
}
