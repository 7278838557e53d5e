import { Test } from '@nestjs/testing';
import { AuditModule, AuditVerifier } from 'keelson/audit';
import {
  Audited,
  contribute,
  encryptColumn,
  KeelsonModule,
  Masked,
  MaskedColumn,
  Migration,
} from 'keelson/core';
import { DatabaseModule, Migrator } from 'keelson/database';
import { createTestDatabase, type TestDatabase } from 'keelson/testing';
import { DataSource, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { migrationFile } from '../../apps/cli/src/generate/migration-file.js';
import { KeyRotation } from '../../libs/core/src/keys/key-rotation.js';
import { AppSchema } from '../../libs/database/src/internal.js';

const [FIRST, SECOND] = [
  'the first secret of an adopter, long enough',
  'the second secret of an adopter, long enough',
];
const column = { table: 'member', column: 'code', mask: 'last4', lookup: true } as const;

function memberWith(options: object) {
  @Entity()
  @Audited()
  class Member {
    @PrimaryGeneratedColumn() id: number;
    @MaskedColumn('last4', { type: 'varchar', length: 20, unique: true, ...options }) code: Masked<string>;
  }
  return Member;
}
const [Plain, Encrypted] = [memberWith({}), memberWith({ encrypted: true, lookup: true })];

class Encrypt1800000000000 {
  up = (runner) => encryptColumn(runner, column);
  down = async () => undefined;
}

let database: TestDatabase;
beforeAll(async () => void (database = await createTestDatabase()));
afterAll(() => database.drop());

/** Builds the app without starting it, and closes it after the work. */
async function withApp(
  entity,
  keelson: object,
  work: (app, members) => Promise<unknown>,
  migrations = [Encrypt1800000000000],
) {
  const app = await Test.createTestingModule({
    imports: [
      DatabaseModule.forRoot({ ...database.options, entities: [entity] }),
      KeelsonModule.forRoot({ actor: () => undefined, ...keelson }),
      AuditModule.forRoot(),
    ],
    providers: [contribute(Migration, ...migrations)],
  }).compile();
  try {
    await work(app, app.get(DataSource).getRepository(entity));
  } finally {
    const dataSource = app.get(DataSource);
    await app.close().catch(() => dataSource.destroy());
  }
}

it('refuses a filled column until the generated migration has encrypted it', async () => {
  await withApp(
    Plain,
    { secret: FIRST },
    async (app, members) => {
      await app.get(DataSource).synchronize();
      await app.get(Migrator).migrate();
      await members.insert(['1000 0001', '1000 0002'].map((code) => ({ code: Masked.of(code) })));
      await app.get(AuditVerifier).anchor();
    },
    [],
  );

  await withApp(
    Encrypted,
    { secret: FIRST },
    async (app) => {
      await expect(app.get(Migrator).migrate()).rejects.toThrow('member.code is not yet encrypted');
      await expect(app.init()).rejects.toThrow('keelson migration generate');
      const { code } = migrationFile(
        'encrypt',
        1,
        await app.get(AppSchema, { strict: false }).changesAfterPending(),
      );
      expect(code).toContain(
        `encryptColumn(runner, { table: 'member', column: 'code', mask: 'last4', lookup: true })`,
      );
      expect(code).toContain(
        `decryptColumn(runner, { table: 'member', column: 'code' }, 'character varying(20)')`,
      );
      expect(code).not.toContain('DROP');
    },
    [],
  );
});

it('encrypts nothing with a secret that did not seal the trail', async () => {
  await withApp(Encrypted, { secret: SECOND }, async (app) => {
    // As in a database from before there was a list of keys.
    await app.get(DataSource).query('DELETE FROM keelson_keys');
    await expect(app.get(Migrator).migrate()).rejects.toThrow('another secret');
    expect(await app.get(DataSource).query('SELECT code FROM member ORDER BY id')).toMatchObject([
      { code: '1000 0001' },
      {},
    ]);
  });
});

it('keeps the values, logs no change, and then has nothing more to generate', async () => {
  await withApp(Encrypted, { secret: FIRST }, async (app, members) => {
    expect(await app.get(AppSchema, { strict: false }).changesAfterPending()).toMatchObject({
      up: [],
      encryption: [],
    });
    await app.get(Migrator).migrate();
    await app.init();
    expect((await members.findOneBy({ code: '1000 0002' })).code.unmask()).toBe('1000 0002');
    const stored = await app
      .get(DataSource)
      .query(`SELECT code, (SELECT count(*)::int FROM keelson_audit_entries) FROM member`);
    expect(stored).toEqual(Array(2).fill({ code: expect.stringMatching(/^\$k1\$/), count: 2 }));
  });
});

it('refuses an entity that has lost the option, and says which key a process lacks', async () => {
  await withApp(Plain, { secret: FIRST }, (app) =>
    expect(app.init()).rejects.toThrow('its entity does not say so'),
  );
  await withApp(Encrypted, { secret: SECOND }, (app) =>
    expect(app.init()).rejects.toThrow(/needs the key \w{8}/),
  );
});

it('finds values and keeps them unique under two keys, and under the new one alone', async () => {
  const check = async (members) => {
    expect(await members.countBy({ code: '1000 0001' })).toBe(1);
    await expect(members.insert({ code: Masked.of('1000 0001') })).rejects.toThrow('duplicate key');
  };
  await withApp(
    Encrypted,
    { keyProvider: { secrets: async () => [SECOND, FIRST] } },
    async (app, members) => {
      await app.init();
      await check(members);
      await app.get(KeyRotation).rotate(() => undefined);
    },
  );
  await withApp(Encrypted, { secret: SECOND }, async (app, members) => {
    await app.init();
    await check(members);
    expect(await app.get(AuditVerifier).verify()).toMatchObject({ broken: null });
  });
});
