import { inspect } from 'node:util';
import type { EncryptionChange, EntityCipherColumn } from '../../../../libs/core/src/internal.js';
import type { Changes, Statement } from '../../../../libs/database/src/internal.js';

export interface MigrationFile {
  /** The file's name without its ending. */
  readonly stem: string;
  readonly className: string;
  readonly code: string;
}

export function migrationFile(
  name: string,
  timestamp: number,
  { up, down, encryption }: Changes & { encryption: readonly EncryptionChange[] },
): MigrationFile {
  const words = name.split(/[ _-]+|(?<=\p{Ll})(?=\p{Lu})/u).filter(Boolean);
  const className = `${words.map((word) => word[0]!.toUpperCase() + word.slice(1)).join('')}${timestamp}`;
  const upLines = [...up.map(lineOf), ...encryption.map(({ from, to }) => conversionOf(from, to))];
  const downLines = [
    ...encryption.map(({ from, to, type }) => conversionOf(to, from, type)),
    ...down.map(lineOf),
  ];
  const imported = ['decryptColumn', 'encryptColumn'].filter((call) =>
    [...upLines, ...downLines].some((line) => line.startsWith(`    await ${call}`)),
  );
  const code = `${imported.length > 0 ? `import { ${imported.join(', ')} } from 'keelson/core';\n` : ''}import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ${className} implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
${upLines.join('\n')}
  }

  async down(runner: QueryRunner): Promise<void> {
${downLines.join('\n')}
  }
}
`;
  return { stem: `${timestamp}-${words.join('-').toLowerCase()}`, className, code };
}

/** TypeORM changes a column's type, and sometimes its name, by dropping it and adding another. */
export function lossesIn({ up }: Changes): string[] {
  return up.map(({ query }) => query).filter((query) => /\bDROP (COLUMN|TABLE)\b/.test(query));
}

function lineOf({ query, parameters }: Statement): string {
  const text = query.replace(/\\|`|\$\{/g, '\\$&');
  return `    await runner.query(\`${text}\`${parameters?.length ? `, ${JSON.stringify(parameters)}` : ''});`;
}

function conversionOf(from?: EntityCipherColumn, to?: EntityCipherColumn, type?: string): string {
  if (to) return `    await encryptColumn(runner, ${literalOf(to)});`;
  const { schema, table, column } = from!;
  return `    await decryptColumn(runner, ${literalOf({ schema, table, column })}${type ? `, ${inspect(type)}` : ''});`;
}

function literalOf(spec: EntityCipherColumn): string {
  return inspect(Object.fromEntries(Object.entries(spec).filter(([, value]) => value)), {
    breakLength: Infinity,
  });
}
