import { randomUUID } from 'node:crypto';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { auditSchema, AuditTrail, AuditVerifier } from 'keelson/audit';
import { Command, Connections, Extensions } from 'keelson/core';
import { TrailEraser, TrailPruner } from '../../libs/audit/src/internal.js';
import { ChainKeys } from '../../libs/audit/src/sealing/chain-keys.js';
import { itOnServer } from '../support/on-server.js';
import { useShop } from './shop.js';

const shop = useShop();

const verify = async (anchor?) => (await shop.nest.get(AuditVerifier).verify(anchor)).broken;
/** As the database's owner can: with the triggers switched off. */
const tamper = (statements: string) =>
  shop.sql(`SET LOCAL session_replication_role = replica; ${statements}`);
const erase = (id: number, name: string) =>
  shop.asAnn(() =>
    shop.nest.get(TrailEraser).erase({
      model: 'Customer',
      id: `${id}`,
      records: new Map([['Customer', [`${id}`]]]),
      identifiers: [name],
    }),
  );
const prune = (keep?) =>
  shop.asAnn(() =>
    shop.nest.get(TrailPruner).prune({ before: new Date('2999-01-01'), of: { model: 'Customer' }, keep }),
  );

let ids: number[];

// Entries 1 to 4 create four customers, and 5 exports them.
beforeEach(async () => {
  const [tables, triggers] = [auditSchema.tables(), auditSchema.triggers(shop.dataSource)];
  await shop.sql([...triggers.down, ...tables.down, ...tables.up, ...triggers.up].join(';\n'));
  ids = [];
  for (const name of ['Ada Lund', 'Ben Roth', 'Cem Acar', 'Friend of Ben Roth'])
    ids.push(await shop.newCustomer(name));
  await shop.asAnn(() =>
    shop.nest.get(AuditTrail).noteExport({ model: 'Customer', format: 'csv', rows: 2 }, ids.slice(0, 2)),
  );
  expect(await shop.nest.get(AuditVerifier).verify()).toEqual({ checked: 5, broken: null });
});

it.each(['entries', 'chain', 'exported'])('refuses UPDATE, DELETE and TRUNCATE on its %s', async (name) => {
  const table = `keelson_audit_${name}`;
  const column = name === 'entries' ? 'ok' : 'entry_id';
  for (const statement of [
    `UPDATE ${table} SET ${column} = ${column}`,
    `DELETE FROM ${table}`,
    `TRUNCATE ${table}`,
  ])
    await expect(shop.sql(statement)).rejects.toThrow('is refused');
});

it.each([
  [
    'an edited value',
    `UPDATE keelson_audit_entries SET new_values = '{Eve}' WHERE id IN (2, 4)`,
    'edited',
    '2',
  ],
  ['an edited user', `UPDATE keelson_audit_entries SET user_name = 'eve' WHERE id = 3`, 'edited', '3'],
  [
    'an edited time',
    `UPDATE keelson_audit_entries SET at = at - interval '1 ms' WHERE id = 3`,
    'edited',
    '3',
  ],
  ['an id taken out of an export', `UPDATE keelson_audit_exported SET ids = ids[1:1]`, 'edited', '5'],
  [
    'values blanked with no erasure',
    `UPDATE keelson_audit_entries SET new_values = NULL, erased = true WHERE id = 2`,
    'edited',
    '2',
  ],
  ['a removed entry', `DELETE FROM keelson_audit_entries WHERE id = 2`, 'removed', '2'],
  [
    'an entry removed with its link',
    `DELETE FROM keelson_audit_entries WHERE id = 2; DELETE FROM keelson_audit_chain WHERE entry_id = 2`,
    'chain_broken',
    '3',
  ],
  [
    'an entry slipped in',
    `INSERT INTO keelson_audit_entries (user_name, kind) VALUES ('eve', 'read')`,
    'unsealed',
    '6',
  ],
  ['an entry removed before it was sealed', `INSERT INTO keelson_audit_pending VALUES (6)`, 'removed', '6'],
])('finds %s', async (_, statements, fault, entry) => {
  await tamper(statements);
  expect(await verify()).toMatchObject({ fault, entry });
});

it('seals every column of an entry', async () => {
  const changes = {
    boolean: 'NOT %',
    text: `'x'`,
    jsonb: `'{"x":1}'`,
    ARRAY: `'{x}'`,
    uuid: 'gen_random_uuid()',
  };
  const columns =
    await shop.sql(`SELECT column_name AS name, data_type AS type FROM information_schema.columns
    WHERE table_name = 'keelson_audit_entries' AND column_name NOT IN ('id', 'at')`);
  const [{ original }] = await shop.sql(
    'SELECT e::text AS original FROM keelson_audit_entries e WHERE id = 1',
  );
  for (const { name, type } of columns) {
    await tamper(
      `UPDATE keelson_audit_entries SET ${name} = ${changes[type].replace('%', name)} WHERE id = 1`,
    );
    expect([name, (await verify())?.entry]).toEqual([name, '1']);
    await tamper(
      `UPDATE keelson_audit_entries SET ${name} = ($$${original}$$::keelson_audit_entries).${name} WHERE id = 1`,
    );
  }
  expect(await verify()).toBeNull();
});

it('finds a cut-off tail only with an anchor, even once the trail has grown again', async () => {
  const anchor = await shop.nest.get(AuditVerifier).anchor();
  await tamper(
    'DELETE FROM keelson_audit_entries WHERE id = 5; DELETE FROM keelson_audit_chain WHERE entry_id = 5',
  );
  expect(await verify()).toBeNull();
  expect(await verify(anchor)).toMatchObject({ fault: 'cut_off' });
  await shop.newCustomer();
  expect(await verify(anchor)).toMatchObject({ fault: 'anchor_differs' });
});

it('seals nothing with the wrong secret', async () => {
  const chainKey = shop.nest.get(ChainKeys).all.values().next().value as any;
  const { key } = chainKey;
  await shop.newCustomer();
  chainKey.key = Buffer.alloc(32);
  const broken = await verify();
  await expect(shop.nest.get(AuditVerifier).anchor()).rejects.toThrow('another secret');
  chainKey.key = key;
  expect([broken?.fault, await verify()]).toEqual(['chain_broken', null]);
});

itOnServer('seals an entry that commits after later ones, with several sealers at once', async () => {
  const slow = await shop.nest.get(Connections).pool.connect();
  await slow.query(`BEGIN; INSERT INTO customer (name) VALUES ('Slow')`);
  await shop.sql(`INSERT INTO customer (name) SELECT 'c' || n FROM generate_series(1, 4500) n`);
  expect(await Promise.all([verify(), verify(), verify()])).toEqual([null, null, null]);
  await slow.query('COMMIT').finally(() => slow.release());
  expect(await shop.nest.get(AuditVerifier).verify()).toEqual({ checked: 4506, broken: null });
});

describe('erasure', () => {
  it('blanks values and mentions, and still verifies against an earlier anchor', async () => {
    const anchor = await shop.nest.get(AuditVerifier).anchor();
    expect(await erase(ids[1], 'Ben Roth')).toEqual({ entry: '6', count: 2 });
    const rows = await shop.sql('SELECT new_values FROM keelson_audit_entries WHERE id <= 4 ORDER BY id');
    expect(rows.map((row) => row.new_values)).toEqual([
      ['Ada Lund'],
      null,
      ['Cem Acar'],
      ['Friend of [erased]'],
    ]);
    expect(await verify(anchor)).toBeNull();
  });

  it.each([
    [
      'a later edit of a blanked entry',
      `UPDATE keelson_audit_entries SET new_values = '{Eve}' WHERE id = 2`,
      '2',
    ],
    [
      'the loss of the erasure entry',
      `DELETE FROM keelson_audit_entries WHERE id = 6; DELETE FROM keelson_audit_chain WHERE entry_id = 6`,
      '2',
    ],
    [
      'its signature on another entry',
      `UPDATE keelson_audit_entries SET new_values = NULL WHERE id = 1;
       UPDATE keelson_audit_chain SET (amended_by, amendment) = (SELECT amended_by, amendment FROM keelson_audit_chain WHERE entry_id = 2) WHERE entry_id = 1`,
      '1',
    ],
  ])('does not cover %s', async (_, statements, entry) => {
    await erase(ids[1], 'Ben Roth');
    await tamper(statements);
    expect(await verify()).toMatchObject({ fault: 'edited', entry });
  });

  it('replaces their name as a user in any number of entries, and nowhere as a word', async () => {
    await shop.sql(
      `INSERT INTO keelson_audit_entries (user_name, kind, reason) SELECT 'ben', 'read', 'ben' FROM generate_series(1, 2100)`,
    );
    const subject = { model: 'Customer', id: '2', records: new Map(), identifiers: [], userNames: ['ben'] };
    expect(await shop.asAnn(() => shop.nest.get(TrailEraser).erase(subject))).toMatchObject({ count: 2100 });
    expect(
      await shop.sql(`SELECT DISTINCT user_name, reason FROM keelson_audit_entries WHERE kind = 'read'`),
    ).toEqual([{ user_name: '[erased] 2', reason: 'ben' }]);
    expect(await verify()).toBeNull();
  });

  it('does not wash an earlier edit clean', async () => {
    await tamper(`UPDATE keelson_audit_entries SET user_name = 'eve' WHERE id = 2`);
    await erase(ids[1], 'Ben Roth');
    expect(await verify()).toMatchObject({ fault: 'edited', entry: '2' });
  });
});

it('prunes around held records and erasure entries, and still verifies', async () => {
  await erase(ids[2], 'Cem Acar');
  expect(await prune(new Map([['Customer', [`${ids[0]}`]]]))).toBe(3);
  expect(
    (await shop.sql('SELECT kind FROM keelson_audit_entries ORDER BY id')).map(({ kind }) => kind),
  ).toEqual(['create', 'export', 'erasure', 'retention']);
  expect(await prune()).toBe(2);
  expect([await verify(), await shop.sql('TABLE keelson_audit_exported')]).toEqual([null, []]);
});

itOnServer(
  'works for the least-privileged role that the manual describes, which cannot rewrite facts',
  async () => {
    const role = `shop_${randomUUID().slice(0, 8)}`;
    const manual = await readFile(new URL('../../docs/audit.md', import.meta.url), 'utf8');
    const grants = /```sql\n(GRANT[^`]*)```/.exec(manual)![1].replaceAll('keelson_app', role);
    await shop.sql(`CREATE ROLE ${role}; GRANT ALL ON customer, customer_id_seq TO ${role}; ${grants}`);
    const asRole = (work: () => Promise<unknown>) =>
      shop.asAnn(async () => {
        await shop.dataSource.query(`SET LOCAL ROLE ${role}`);
        return work();
      });
    try {
      await asRole(async () => {
        await shop.dataSource.query(`INSERT INTO customer (name) VALUES ('Dee Vogt')`);
        shop.nest.get(AuditTrail).noteExport({ model: 'Customer', format: 'csv', rows: 1 }, [1]);
        await shop.nest
          .get(TrailEraser)
          .erase({ model: 'Customer', id: '', records: new Map(), identifiers: ['Dee Vogt'] });
      });
      expect(await verify()).toBeNull();
      for (const statement of [
        `UPDATE keelson_audit_entries SET record = 'x'`,
        'DELETE FROM keelson_audit_chain',
        'ALTER TABLE customer DISABLE TRIGGER USER',
      ])
        await expect(
          asRole(() => shop.dataSource.query(`SET LOCAL keelson.amending = on; ${statement}`)),
        ).rejects.toThrow(/permission denied|must be owner/);
    } finally {
      await shop.sql(`DROP OWNED BY ${role}; DROP ROLE ${role}`);
    }
  },
);

it('has commands that write an anchor, and exit 1 with the first broken entry', async () => {
  const keelson = async (name: string, flags = {}) => {
    const lines: string[] = [];
    const command = shop.nest
      .get(Extensions)
      .all(Command)
      .find((each) => each.name === name)!;
    const code = await command.run({
      args: [],
      flags,
      print: (line) => lines.push(line),
      boot: async () => {},
    });
    return { code, output: lines.join('\n') };
  };
  const folder = await mkdtemp(join(tmpdir(), 'keelson-anchor-'));
  const anchor = join(folder, 'anchor.json');
  await expect(keelson('audit verify', { anchor })).rejects.toThrow('ENOENT');
  await writeFile(anchor, (await keelson('audit anchor')).output);
  expect(await keelson('audit verify', { anchor })).toEqual({
    code: 0,
    output: 'The audit trail is whole: 5 entries.',
  });
  await tamper('DELETE FROM keelson_audit_entries WHERE id = 3');
  expect(await keelson('audit verify')).toEqual({
    code: 1,
    output: 'The audit trail is broken. Entry 3 was removed.',
  });
  await rm(folder, { recursive: true });
});
