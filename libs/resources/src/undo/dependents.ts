import { Injectable } from '@nestjs/common';
import { type Resource, type Sql, sql, UnitOfWork } from 'keelson/core';
import { asKey } from './columns.js';

/** Tables are named as SQL takes them. */
interface ForeignKey {
  readonly child: string;
  readonly parent: string;
  readonly columns: string[];
  readonly referenced: string[];
  readonly cascades: boolean;
  /** Whether the child cannot outlive its parent. */
  readonly owned: boolean;
}

/** The foreign keys that lead from a resource's table to rows that point to its records, directly or not. */
interface Chain {
  readonly keys: readonly ForeignKey[];
  /** Whether those rows can be a part of the record, and not records in their own right. */
  readonly owned: boolean;
}

/** A record, and the record of the same resource that points to it. It is null for a row of another table. */
export interface Dependency {
  readonly id: string;
  readonly dependent: string | null;
}

// From the catalog, since a table need not have an entity.
const FOREIGN_KEYS = `
  SELECT conrelid::regclass::text AS child, confrelid::regclass::text AS parent, confdeltype = 'c' AS cascades,
    array_agg(own.attname::text) AS columns, array_agg(other.attname::text) AS referenced,
    confdeltype = 'c' OR bool_and(own.attnotnull) AS owned
  FROM pg_constraint, unnest(conkey, confkey) AS pair (own_number, other_number), pg_attribute own, pg_attribute other
  WHERE contype = 'f' AND conparentid = 0 AND (own.attrelid, own.attnum) = (conrelid, own_number)
    AND (other.attrelid, other.attnum) = (confrelid, other_number)
  GROUP BY pg_constraint.oid, conrelid, confrelid, confdeltype`;

/**
 * Finds the rows that point to created records. A row is derived, and goes with its record, if the import wrote it and
 * it has not changed since, or if the declaration says so. Any other row keeps the record.
 */
@Injectable()
export class Dependents {
  constructor(private readonly unit: UnitOfWork) {}

  /** Call it before the import commits: until then, only the import can have written rows that point to its records. */
  async digestsOfDerived(resource: Resource, ids: readonly string[]): Promise<string[]> {
    const selects = (await this.chainsOf(resource))
      .filter((chain) => chain.owned && !declaredDerived(resource, chain))
      .map((chain) => sql`SELECT ${digestOf(chain)} AS digest ${rowsOf(resource, chain)}`);
    return (await this.among<{ digest: string }>(resource, ids, selects)).map(({ digest }) => digest);
  }

  async of(resource: Resource, ids: readonly string[], importId: string): Promise<Dependency[]> {
    const selects = (await this.chainsOf(resource)).map((chain) => {
      const [first] = chain.keys as [ForeignKey];
      const dependent = first.child === first.parent ? resource.id(aliasOf(1)) : sql`NULL`;
      return sql`
        SELECT DISTINCT ${resource.id(aliasOf(0))}::text AS id, ${dependent}::text AS dependent
        ${rowsOf(resource, chain)} WHERE ${isDerived(resource, chain, importId)} IS NOT TRUE`;
    });
    return this.among<Dependency>(resource, ids, selects);
  }

  /** Returns the work that deletes the derived rows of some records, where no cascade would. */
  async remover(resource: Resource): Promise<(ids: readonly string[]) => Promise<void>> {
    const chains = (await this.chainsOf(resource))
      .filter(({ owned, keys }) => owned && !keys.at(-1)!.cascades && !resource.model.deletedAt)
      .sort((a, b) => b.keys.length - a.keys.length);
    return async (ids) => {
      for (const chain of chains) {
        const last = sql.identifier(aliasOf(chain.keys.length));
        await this.unit.query(sql`
          WITH ${created(resource, ids)} DELETE FROM ${sql.raw(chain.keys.at(-1)!.child)}
          WHERE (tableoid, ctid) IN (SELECT ${last}.tableoid, ${last}.ctid ${rowsOf(resource, chain)})`);
      }
    };
  }

  private async among<Row>(resource: Resource, ids: readonly string[], selects: Sql[]): Promise<Row[]> {
    if (ids.length === 0 || selects.length === 0) return [];
    return this.unit.query<Row>(sql`WITH ${created(resource, ids)} ${sql.join(selects, ' UNION ALL ')}`);
  }

  private async chainsOf({ model }: Resource): Promise<Chain[]> {
    const all = await this.unit.query<ForeignKey>(FOREIGN_KEYS);
    const [root] = await this.unit.query<{ name: string }>(
      sql`SELECT ${model.table}::regclass::text AS name`,
    );
    const follow = (path: readonly ForeignKey[], table: string): Chain[] =>
      all
        .filter(({ parent }) => parent === table)
        .flatMap((key) => {
          const keys = [...path, key];
          const owned = key.owned && !keys.some(({ parent }) => parent === key.child);
          return [{ keys, owned }, ...(owned ? follow(keys, key.child) : [])];
        });
    return follow([], root!.name);
  }
}

function aliasOf(depth: number): string {
  return `row${depth}`;
}

function created(resource: Resource, ids: readonly string[]): Sql {
  return sql`keelson_created AS MATERIALIZED (SELECT unnest(${asKey(resource, ids)}) AS id)`;
}

function rowsOf(resource: Resource, { keys }: Chain): Sql {
  const list = (depth: number, names: string[]): Sql =>
    sql.join(names.map((name) => sql.identifier(aliasOf(depth), name)));
  const joins = keys.map(
    ({ child, columns, referenced }, depth) => sql`
      JOIN ${sql.raw(child)} AS ${sql.identifier(aliasOf(depth + 1))}
      ON (${list(depth + 1, columns)}) = (${list(depth, referenced)})`,
  );
  return sql`
    FROM keelson_created JOIN ${resource.from(aliasOf(0))} ON ${resource.id(aliasOf(0))} = keelson_created.id
    ${sql.join(joins, ' ')}`;
}

function digestOf({ keys }: Chain): Sql {
  return sql`hashtextextended(${sql.identifier(aliasOf(keys.length))}::text, 0)`;
}

function declaredDerived({ declaration }: Resource, { keys }: Chain): Sql | true | undefined {
  const rule = declaration.import?.derived?.[keys.at(-1)!.child.replaceAll('"', '')];
  return typeof rule === 'function' ? rule(sql.identifier(aliasOf(keys.length))) : rule;
}

function isDerived(resource: Resource, chain: Chain, importId: string): Sql {
  const recorded = sql`${digestOf(chain)} IN (SELECT unnest(derived_digests) FROM keelson_imports WHERE id = ${importId})`;
  return sql.and(chain.owned && (declaredDerived(resource, chain) ?? recorded));
}
