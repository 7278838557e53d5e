import { Injectable } from '@nestjs/common';
import type { Resource } from 'keelson/core';
import { ImportHistory } from '../../../resources/src/internal.js';
import type { ImportRow } from '../rows/import-row.js';
import type { Upload } from '../upload.js';

/** Puts each import that is saved into the history, with what undoing it needs. */
@Injectable()
export class ImportRecorder {
  constructor(private readonly history: ImportHistory) {}

  /** Call it before the rows are saved, and what it returns after that. The latter returns the import's id. */
  async begin(
    resource: Resource,
    rows: readonly ImportRow[],
    { fileName, options }: Upload,
  ): Promise<() => Promise<string | undefined>> {
    const recording = this.history.begin(resource);
    await recording.before(rows.flatMap(({ stored }) => (stored ? [stored.entity] : [])));
    return async () => {
      const counts = { created: 0, updated: 0, unchanged: 0, failed: 0 };
      for (const { outcome } of rows) counts[outcome]++;
      if (counts.failed === rows.length || (counts.failed > 0 && options?.allOrNothing)) return undefined;
      const changes = rows.filter((row) => row.writes || row.held).map(({ change }) => change!);
      return this.history.add(recording, changes, { kind: 'import', fileName, counts });
    };
  }
}
