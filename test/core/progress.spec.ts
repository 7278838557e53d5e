import { jest } from '@jest/globals';
import { Batches, serviceActor, UnitOfWork } from 'keelson/core';
import request from 'supertest';
import { Ledger } from '../../apps/server/src/leave/ledger/ledger.js';
import { useApp } from '../support/app.js';
import {
  describeInBrowser,
  expectAccessible,
  expectNoOverflow,
  PHONE,
  useBrowser,
} from '../support/browser.js';

const app = useApp();
const KEY = 'a-key-that-nobody-could-guess';
let policy: { id: string; people: number };

const progressOf = async (key: string) =>
  (await request(app.url).get('/_keelson/progress').set('X-Keelson-Progress', key).expect(200)).body.progress;

/** Holds the next recount at its second batch. */
function holdRecount() {
  const ledger = app.nest.get(Ledger);
  const post = ledger.post.bind(ledger);
  let release: () => void;
  const reached = new Promise<void>((resolve) => {
    jest
      .spyOn(ledger, 'post')
      .mockImplementationOnce(post)
      .mockImplementationOnce(async (...args) => {
        resolve();
        await new Promise<void>((goOn) => (release = goOn));
        return post(...args);
      });
  });
  return { reached, release: () => release() };
}

beforeAll(async () => {
  const [{ id }] = await app.sql(`
    WITH policy AS (INSERT INTO leave_policy (name, days_per_year) VALUES ('Depot', 20) RETURNING id),
    people AS (
      INSERT INTO employee (staff_number, name, office_id, policy_id, hire_date)
      SELECT 'D' || n, 'Driver ' || n, (SELECT id FROM office LIMIT 1), policy.id, '2020-01-01'
      FROM policy, generate_series(1, 450) AS n)
    SELECT id FROM policy`);
  policy = { id, people: 450 };
});
afterEach(() => void jest.restoreAllMocks());

it('tells whoever has the key how far a request has come, until it ends', async () => {
  const hr = await app.as('hr');
  const { reached, release } = holdRecount();
  const applying = hr.post(`/api/leave-policies/${policy.id}/apply`).set('X-Keelson-Progress', KEY).then();
  await reached;
  // The third batch is being read.
  expect(await progressOf(KEY)).toEqual({ done: 200, total: policy.people });
  expect(await progressOf(`${KEY}-nor-this`)).toBeNull();
  release();
  expect((await applying).status).toBe(204);
  expect(await progressOf(KEY)).toBeNull();
});

it('ignores a key that others could guess', async () => {
  const hr = await app.as('hr');
  const { reached, release } = holdRecount();
  const applying = hr.post(`/api/leave-policies/${policy.id}/apply`).set('X-Keelson-Progress', '1').then();
  await reached;
  expect(await progressOf('1')).toBeNull();
  release();
  await applying;
});

it('counts a loop within another as a part of its batch', async () => {
  const batches = app.nest.get(Batches);
  const asked = { header: () => KEY, res: { once() {} } } as any;
  const seen = await app.nest
    .get(UnitOfWork)
    .run({ actor: serviceActor('test'), request: asked }, async () => {
      const counts = [];
      for await (const outer of batches.of(Array(10).fill(0), 4))
        for await (const inner of batches.of([...outer, ...outer], 4))
          counts.push([inner.length, batches.progressOf(KEY).done]);
      return counts;
    });
  expect(seen.map(([, done]) => done)).toEqual([0, 2, 4, 6, 8]);
});

describeInBrowser('a slow call in the browser', () => {
  const visit = useBrowser(() => app.url);

  it('shows its progress, and then nothing', async () => {
    const page = await visit({ as: 'hr', path: `/r/leave-policies/${policy.id}`, viewport: PHONE });
    const { release } = holdRecount();
    await page.getByRole('button', { name: 'Apply to this year' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Apply to this year' }).click();
    await page.getByText('Still working: 200 / 450').waitFor();
    await expectAccessible(page);
    await expectNoOverflow(page);
    release();
    await page.getByRole('progressbar', { name: 'Still working' }).waitFor({ state: 'detached' });
  });
});
