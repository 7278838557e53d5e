import { type ChangeHandler, OnChange, type RecordChange } from 'keelson/audit';
import {
  Audited,
  Clock,
  Extensions,
  type Masked,
  MaskedColumn,
  MetricSource,
  sql,
  UnitOfWork,
} from 'keelson/core';
import { JobRuns, JobsModule } from 'keelson/jobs';
import { drainQueue, MovableClock } from 'keelson/testing';
import { Column, DataSource, Entity, PrimaryGeneratedColumn } from 'typeorm';
import { FixtureApp, type FixtureOptions, useFixtureApp } from '../support/fixture-app.js';
import { describeOnServer } from '../support/on-server.js';
import { until } from '../support/until.js';

@Entity('parcel')
@Audited()
class Parcel {
  @PrimaryGeneratedColumn() id: number;
  @Column('text') place: string;
  @MaskedColumn('last4', { nullable: true }) card: Masked<string> | null;
}

@Entity('van')
@Audited()
class Van {
  @PrimaryGeneratedColumn() id: number;
}

@Entity('copy')
class Copy {
  @PrimaryGeneratedColumn() id: number;
  @Column('text') place: string;
}

const placeOf = ({ fields }: RecordChange) => fields.find(({ field }) => field === 'place')?.new;

@OnChange(Parcel, { batchSize: 3 })
class Watcher implements ChangeHandler {
  readonly batches: (readonly RecordChange[])[] = [];

  onChange(changes: readonly RecordChange[]) {
    this.batches.push(changes);
  }
}

@OnChange([Parcel], { name: 'copier', timeoutMs: 2000 })
class Copier implements ChangeHandler {
  afterCopy?: (signal: AbortSignal) => unknown;

  constructor(private readonly unit: UnitOfWork) {}

  async onChange(changes: readonly RecordChange[], signal: AbortSignal) {
    await this.unit.query(
      sql`INSERT INTO copy (place) SELECT unnest(${changes.flatMap((each) => placeOf(each) ?? [])}::text[])`,
    );
    await this.afterCopy?.(signal);
  }
}

const entities = [Parcel, Van, Copy];

describe('the change feed', () => {
  const clock = new MovableClock();
  const app = useFixtureApp({
    entities,
    imports: [JobsModule.forRoot({ work: false })],
    providers: [Watcher, Copier],
    prepare: (nest) => (nest.get(Clock).now = () => clock.now()),
  });
  const add = (place: string) => app.sql('INSERT INTO parcel (place) VALUES ($1)', [place]);
  const copies = async () => (await app.sql('SELECT place FROM copy ORDER BY id')).map(({ place }) => place);
  const later = () => clock.set(new Date(+clock.now() + 60_000).toISOString());
  const copier = async () =>
    (await app.nest.get(JobRuns).overview()).consumers.find(({ name }) => name === 'copier');
  const batches = async () => {
    await drainQueue(app.nest);
    return app.nest.get(Watcher).batches.splice(0);
  };
  const places = async () => (await batches()).flat().map(placeOf);

  beforeEach(async () => {
    delete app.nest.get(Copier).afterCopy;
    later();
    await batches();
    await app.sql('DELETE FROM copy');
  });

  it('gives each committed change of its entity, from any path, with masks', async () => {
    const parcels = app.nest.get(DataSource).getRepository(Parcel);
    const asAda = (work) =>
      app.nest
        .get(UnitOfWork)
        .run({ actor: { id: '1', name: 'ada', via: 'browser', permissions: new Set() } }, work);
    const { id } = (await asAda(() => parcels.save({ place: 'Ulm' }))) as Parcel;
    await asAda(() =>
      parcels.update(id, { place: 'Never' }).then(() => Promise.reject(new Error('undo'))),
    ).catch(() => {});
    await app.sql(`UPDATE parcel SET card = '4111111111111111' WHERE id = $1`, [id]);
    await app.sql('INSERT INTO van DEFAULT VALUES');
    await parcels.delete(id);

    expect((await batches()).flat()).toMatchObject([
      {
        model: 'Parcel',
        record: String(id),
        operation: 'create',
        actor: 'ada',
        fields: [{ field: 'place', old: null, new: 'Ulm' }],
      },
      {
        operation: 'update',
        actor: expect.stringMatching(/^db:/),
        requestId: null,
        fields: [{ field: 'card', new: '•••• 1111' }],
      },
      { operation: 'delete' },
    ]);
    expect(await batches()).toEqual([]);
  });

  it('keeps the order across batches, and across any number of other entries', async () => {
    for (const place of 'abcd') await add(place);
    await app.sql('INSERT INTO van SELECT FROM generate_series(1, 10500)');
    for (const place of 'efg') await add(place);
    const got = (await batches()).map((batch) => batch.map(placeOf).join(''));
    expect(got).toEqual(['abc', 'd', 'efg']);
  });

  it('holds up only the consumer that fails, which shows, and later gets the same changes', async () => {
    app.nest.get(Copier).afterCopy = () =>
      Promise.reject(Object.assign(new Error('Ada is away'), { code: 'away' }));
    await add('a');
    expect(await places()).toEqual(['a']);
    await add('b');
    later();
    expect([await places(), await copies()]).toEqual([['b'], []]);

    expect(await copier()).toMatchObject({ waiting: 2, failures: 2, errorCode: 'away' });
    const sources = app.nest.get(Extensions).all(MetricSource);
    const metrics = (await Promise.all(sources.map((source) => source.collect()))).flat();
    expect(metrics.find(({ name }) => name === 'keelson_feed_failures')!.samples).toEqual([
      { labels: { consumer: 'copier' }, value: 2 },
      { labels: { consumer: 'Watcher' }, value: 0 },
    ]);

    delete app.nest.get(Copier).afterCopy;
    later();
    expect([await places(), await copies()]).toEqual([[], ['a', 'b']]);
    expect(await copier()).toMatchObject({
      waiting: 0,
      failures: 0,
      errorCode: null,
      oldestWaitingSeconds: null,
    });
  });

  it('stops a handler that hangs, and undoes its writes', async () => {
    let given: AbortSignal;
    app.nest.get(Copier).afterCopy = (signal) => new Promise(() => (given = signal));
    await add('a');
    await batches();
    expect([given.aborted, await copies(), (await copier()).errorCode]).toEqual([true, [], 'timeout']);
  });

  describeOnServer('beside other connections', () => {
    it('misses no change that commits after a later one', async () => {
      const slow = app.nest.get(DataSource).createQueryRunner();
      await slow.startTransaction();
      await slow.query(`INSERT INTO parcel (place) VALUES ('first')`);
      await add('second');
      const before = await places();
      await slow.commitTransaction().finally(() => slow.release());
      expect([before, await places()]).toEqual([['second'], ['first']]);
    });

    it('refuses the writes of a process that has lost its lease, and goes on when the other’s lapses', async () => {
      const update = (set: string) =>
        app.sql(`UPDATE keelson_feed_consumers SET ${set} WHERE name = 'copier'`);
      app.nest.get(Copier).afterCopy = () => update(`lease = gen_random_uuid(), lease_until = 'infinity'`);
      await add('a');
      await batches();
      delete app.nest.get(Copier).afterCopy;
      await batches();
      expect(await copies()).toEqual([]);
      await update('lease_until = now()');
      await batches();
      expect(await copies()).toEqual(['a']);
    });
  });
});

describe('an app without the jobs module', () => {
  async function withApp(
    options: FixtureOptions,
    test: (app: FixtureApp) => Promise<unknown> = async () => {},
  ) {
    const app = new FixtureApp();
    try {
      await app.start({ entities, ...options });
      await test(app);
    } finally {
      await app.stop();
    }
  }

  it('follows the feed by itself', () =>
    withApp({ providers: [Watcher] }, async (app) => {
      await app.sql(`INSERT INTO parcel (place) VALUES ('Ulm')`);
      expect((await until(() => app.nest.get(Watcher).batches[0])).map(placeOf)).toEqual(['Ulm']);
    }));

  it('does not boot with a consumer of an entity that is not audited, or with two of one name', async () => {
    @OnChange(Copy)
    class Blind extends Watcher {}
    @OnChange(Van, { name: 'Watcher' })
    class Namesake extends Watcher {}
    await expect(withApp({ providers: [Blind] })).rejects.toThrow(
      'would get no changes of Copy. Add @Audited()',
    );
    await expect(withApp({ providers: [Watcher, Namesake] })).rejects.toThrow(
      'Two consumers are named "Watcher"',
    );
  });
});
