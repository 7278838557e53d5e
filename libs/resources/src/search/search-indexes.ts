import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Contributes, Resources } from 'keelson/core';
import { DataSource } from 'typeorm';
import { GeneratedSchema, type RunSql } from '../../../core/src/internal.js';
import { indexedText } from './indexed-text.js';

interface SearchIndex {
  /** It ends in a hash of the definition, so an index of other fields counts as missing. */
  readonly name: string;
  readonly table: string;
  readonly text: string;
}

/** Keeps a trigram index for each resource that declares `searchIndex`. */
@Injectable()
@Contributes(GeneratedSchema)
export class SearchIndexes implements GeneratedSchema {
  constructor(
    private readonly resources: Resources,
    private readonly dataSource: DataSource,
  ) {}

  async regenerate(run: RunSql): Promise<void> {
    const [declared, installed] = [this.declared(), await installedIndexes(run)];
    for (const name of installed)
      if (!declared.some((index) => index.name === name)) await run(`DROP INDEX ${name}`);
    for (const { name, table, text } of declared.filter((index) => !installed.includes(index.name))) {
      await run('CREATE EXTENSION IF NOT EXISTS pg_trgm');
      await run(`CREATE INDEX ${name} ON ${table} USING gin ((${text}) gin_trgm_ops)`);
      // Without statistics of the expression, PostgreSQL cannot tell a rare word from a common one.
      await run(`ANALYZE ${table}`);
    }
  }

  async drift(): Promise<string[]> {
    const installed = await installedIndexes((text, values) => this.dataSource.query(text, values));
    return this.declared()
      .filter(({ name }) => !installed.includes(name))
      .map(({ table }) => `${table} lacks the search index of its present fields.`);
  }

  private declared(): SearchIndex[] {
    return this.resources.all
      .filter(({ declaration }) => declaration.searchIndex)
      .map((resource) => {
        const [{ table }, { text }] = [resource.model, indexedText(resource).compile()];
        return { name: `keelson_search_${hash('sha256', table + text).slice(0, 16)}`, table, text };
      });
  }
}

async function installedIndexes(run: RunSql): Promise<string[]> {
  const indexes = await run<{ name: string }>(`
    SELECT relname AS name FROM pg_class
    WHERE relkind = 'i' AND relname ~ '^keelson_search_[0-9a-f]{16}$' AND pg_table_is_visible(oid)`);
  return indexes.map(({ name }) => name);
}
