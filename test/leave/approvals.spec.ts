import { SendReminders } from '../../apps/server/src/leave/mail/reminders.js';
import { useApp } from '../support/app.js';
import { Company, ok, refusal } from './company.js';
import { hireTeam } from './team.js';

const app = useApp();
const company = new Company(app);
beforeEach(() => company.goTo('2027-01-11'));

const team = () => hireTeam(company);
const stateAfter = async (...move: Parameters<Company['move']>) => ok(await company.move(...move)).state;

async function card(user: string, id: string) {
  const { items } = ok(await company.get(user, '/_keelson/inbox'));
  const facts = items.find((item) => item.id === id)?.facts;
  return facts && Object.fromEntries(facts.map(({ label, value }) => [label, value]));
}

describe('deciding', () => {
  it('lets hr approve what the demo employee submitted, once', async () => {
    const id = await company.submit(undefined, '2027-02-08', '2027-02-09', {}, 'employee');
    expect(await card('hr', id)).toMatchObject({ 'Working days': 2 });
    expect((await company.move('employee', id, 'approve')).status).toBe(403);
    expect(await stateAfter('hr', id, 'approve', { comment: 'Enjoy' })).toBe('approved');
    expect((await company.move('hr2', id, 'reject')).status).toBe(409);
  });

  it('lets nobody in HR decide, cancel outright or adjust their own leave', async () => {
    const self = await app.employeeId(1003);
    const id = await company.submit(self, '2027-02-08', '2027-02-09', {}, 'hr2');
    expect((await company.move('hr', id, 'approve')).status).toBe(403);
    ok(await company.move('hr2', id, 'withdraw'));
    const own = await company.take(self, '2027-02-08', '2027-02-09');
    expect(await stateAfter('hr', own, 'cancel')).toBe('cancel_requested');
    const adjustment = await company.post('hr', `/api/employees/${self}/leave-adjustments`, {
      days: 5,
      reason: 'Why not',
    });
    expect(refusal(adjustment)).toBe('403 own_balance');
  });

  it('lets only HR make a request for someone else', async () => {
    const { boss, ben, adaId } = await team();
    expect((await company.draft(adaId, '2027-02-08', '2027-02-09', {}, boss)).status).toBe(403);
    expect(refusal(await company.draft(adaId, '2027-02-08', '2027-02-09', {}, ben))).toBe(
      '422 missing_record',
    );
  });

  it.each([
    ['eleven days', '2027-08-16', 'annual'],
    ['unpaid leave', '2027-08-02', 'unpaid'],
  ])('needs the manager and then HR for %s', async (_, endDate, type) => {
    const { boss, adaId, ask } = await team();
    const id = await ask('2027-08-02', endDate, { type });
    expect(await stateAfter(boss, id, 'approve')).toBe('submitted');
    expect(await company.left(adaId)).toBe(30);
    expect((await company.move(boss, id, 'approve')).ok).toBe(false);
    expect(await stateAfter('hr', id, 'approve')).toBe('approved');
  });

  it('follows a change of manager, and falls to HR alone when the manager cannot sign in', async () => {
    const { boss, ben, adaId, benId, ask } = await team();
    const id = await ask('2027-08-02', '2027-08-20');
    ok(await company.patch('hr', `/api/employees/${adaId}`, { manager: benId }));
    expect((await company.move(boss, id, 'approve')).status).toBe(404);
    expect(await card(ben, id)).toBeDefined();
    await app.sql('UPDATE app_user SET disabled = true WHERE name = $1', [ben]);
    expect(await stateAfter('hr', id, 'approve')).toBe('approved');
  });

  it('never waits for a second step that nobody could give', async () => {
    // hr2 reports to hr, and there is nobody else in HR.
    await app.sql(`UPDATE app_user SET disabled = true WHERE name = 'hr-istanbul'`);
    const own = await company.submit(undefined, '2027-08-02', '2027-08-03', { type: 'unpaid' }, 'hr2');
    expect(await stateAfter('hr', own, 'approve')).toBe('approved');

    const { boss, ask } = await team();
    const id = await ask('2027-08-02', '2027-08-03', { type: 'unpaid' });
    await app.sql(`UPDATE app_user SET disabled = true WHERE name = 'hr2'`);
    const standingIn = await company.move('hr', id, 'approve');
    await app.sql(`UPDATE app_user SET disabled = false WHERE name = 'hr2'`);
    expect(standingIn.status).toBe(403);
    expect([await stateAfter(boss, id, 'approve'), await stateAfter('hr', id, 'approve')]).toEqual([
      'submitted',
      'approved',
    ]);
  });

  it('ends a manager’s tokens and delegations with their employment', async () => {
    const year = 2027;
    company.goTo(`${year}-01-11`);
    const { boss, bossId, ben, ask } = await team();
    const token = await app.bearer(boss);
    const delegation = { delegate: ben, startDate: `${year}-01-11`, endDate: `${year}-01-20` };
    ok(await company.post(boss, '/_keelson/delegations', delegation));
    ok(await company.patch('hr', `/api/employees/${bossId}`, { endDate: `${year}-01-11` }));
    const id = await ask(`${year}-06-07`, `${year}-06-11`);
    expect(await card(ben, id)).toBeDefined();
    company.goTo(`${year}-01-12`);
    await token.get('/api/leave-requests').expect(401);
    expect((await company.move(ben, id, 'approve')).status).toBe(403);
  });

  it('puts cost, balance afterwards and who else is away on the card', async () => {
    const { boss, ben, benId, ask } = await team();
    await company.take(benId, '2027-06-09', '2027-06-18');
    expect(await card(boss, await ask('2027-06-07', '2027-06-09'))).toEqual({
      Type: 'Annual leave',
      Dates: { start: '2027-06-07', end: '2027-06-09' },
      'Working days': 3,
      'Balance afterwards': 27,
      'Also away': ben,
    });
  });

  it('checks the balance again at approval, where only HR with a reason can overdraw it', async () => {
    const { boss, adaId, ask } = await team();
    const id = await ask('2027-06-07', '2027-06-11');
    ok(
      await company.post('hr', `/api/employees/${adaId}/leave-adjustments`, {
        days: -28,
        reason: 'Paid out',
      }),
    );
    const input = { overdraftReason: 'Family visit' };
    expect(refusal(await company.move(boss, id, 'approve'))).toBe('422 insufficient_balance');
    expect((await company.move(boss, id, 'approve', { input })).ok).toBe(false);
    expect(refusal(await company.move('hr', id, 'approve'))).toBe('422 insufficient_balance');
    expect(ok(await company.move('hr', id, 'approve', { input }))).toMatchObject({
      state: 'approved',
      ...input,
    });
    expect(await company.left(adaId)).toBe(-3);
  });

  it('frees the days and dates of a withdrawn request', async () => {
    const { ada, adaId, ask } = await team();
    expect(await stateAfter(ada, await ask('2027-06-07', '2027-06-11'), 'withdraw')).toBe('withdrawn');
    await ask('2027-06-07', '2027-06-08');
    expect(await company.balance(adaId)).toMatchObject({ pending: 2, available: 28 });
  });

  it('shortens and cancels approved leave only with approval, and posts the difference', async () => {
    const { boss, ada, adaId, approved } = await team();
    const id = await approved('2027-06-07', '2027-06-11');
    expect(refusal(await company.move(ada, id, 'shorten', { input: { endDate: '2027-06-14' } }))).toBe(
      '422 not_shorter',
    );
    ok(await company.move(ada, id, 'shorten', { input: { endDate: '2027-06-09', endsAtNoon: true } }));
    expect(await card(boss, id)).toMatchObject({ 'Days given up': 2.5, 'Balance afterwards': 27.5 });
    expect(await company.left(adaId)).toBe(25);
    expect(ok(await company.move(boss, id, 'approve'))).toMatchObject({
      endDate: '2027-06-09',
      days: 2.5,
      newEndDate: null,
    });
    expect(await company.left(adaId)).toBe(27.5);

    ok(await company.move(ada, id, 'cancel'));
    expect(await stateAfter(boss, id, 'reject', { comment: 'We planned for it' })).toBe('approved');
    ok(await company.move(ada, id, 'cancel'));
    expect(await company.left(adaId)).toBe(27.5);
    expect(await stateAfter(boss, id, 'approve')).toBe('cancelled');
    expect(await company.left(adaId)).toBe(30);
  });

  it('refuses to edit or delete leave that has been submitted', async () => {
    const { ada, approved } = await team();
    const path = `/api/leave-requests/${await approved('2027-06-07', '2027-06-11')}`;
    expect((await company.patch(ada, path, { endDate: '2027-06-18' })).status).toBe(403);
    expect((await (await company.as('hr')).delete(path)).status).toBe(403);
  });
});

describe('who sees the type', () => {
  const june = async (user: string, name: string) =>
    ok(await company.get(user, '/api/leave/calendar?month=2027-06')).people.find(
      (person) => person.name === name,
    ).days;

  it('shows colleagues the same "Away" for leave and for sickness within it, and nothing pending', async () => {
    const { boss, ada, ben, ask, approved } = await team();
    await approved('2027-06-07', '2027-06-11');
    const before = await june(ben, ada);
    await ask('2027-06-08', '2027-06-09', { type: 'sick' });
    await ask('2027-06-21', '2027-06-22');
    expect(await june(ben, ada)).toEqual(before);
    expect(before[7].morning).toEqual({ type: null, pending: false });
    for (const user of [ada, boss]) {
      const days = await june(user, ada);
      expect([6, 7, 20].map((day) => days[day].morning)).toMatchObject([
        { type: 'annual' },
        { type: 'sick' },
        { pending: true },
      ]);
    }
  });

  it('keeps a request out of colleagues’ lists, counts, history and exports', async () => {
    const { ben, adaId, ask } = await team();
    const id = await ask('2027-06-08', '2027-06-09', { type: 'sick', note: 'Migraine' });
    const list = ok(
      await company.get(ben, '/api/leave-requests?filter[type][eq]=sick&total=true&group=type'),
    );
    expect(list).toMatchObject({ items: [], total: 0, groups: [] });
    expect((await company.get(ben, '/api/leave-requests/export?format=csv')).text).not.toContain(
      '2027-06-08',
    );
    for (const user of [ben, 'clerk', 'admin']) {
      for (const path of [
        `leave-requests/${id}`,
        `leave-requests/${id}/transitions`,
        `employees/${adaId}/leave-entries`,
      ])
        expect((await company.get(user, `/api/${path}`)).status).toBe(404);
      expect((await company.get(user, '/api/leave/absences?month=2027-06')).status).toBe(403);
    }
    const trail = await company.get('admin', '/_keelson/audit?filter[model][eq]=LeaveRequest');
    expect(ok(trail).items.length).toBeGreaterThan(0);
    expect(trail.text).not.toMatch(/sick|Migraine/i);
  });

  it('takes only an employee as a delegate', async () => {
    await app.sql(`INSERT INTO app_user (name, display_name, roles) VALUES ('outsider', 'Outsider', '{}')`);
    const delegation = { delegate: 'outsider', startDate: '2099-01-01', endDate: '2099-01-02' };
    expect(refusal(await company.post('manager', '/_keelson/delegations', delegation))).toBe(
      '422 delegate_not_allowed',
    );
  });

  it('lets a delegate decide without seeing the type or the balance', async () => {
    const { boss, ben, ask } = await team();
    ok(
      await company.post(boss, '/_keelson/delegations', {
        delegate: ben,
        startDate: '2027-01-11',
        endDate: '2027-01-20',
      }),
    );
    const id = await ask('2027-06-07', '2027-06-11', { note: 'Wedding' });
    expect(Object.keys(await card(ben, id))).toEqual(['Dates', 'Working days', 'Also away']);
    expect(ok(await company.move(ben, id, 'approve'))).toMatchObject({
      state: 'approved',
      type: 'away',
      note: null,
    });
  });

  it('serves a feed with no types or notes until it is revoked or its owner has left', async () => {
    const { ada, ben, benId, ask, approved } = await team();
    await approved('2027-06-07', '2027-06-11', { note: 'Wedding' });
    await ask('2027-06-10', '2027-06-14', { type: 'sick' });
    const subscribe = async () => new URL(ok(await company.post(ben, '/api/leave/feed')).url);
    const read = (feed: URL) => fetch(app.url + feed.pathname + feed.search);

    const feed = await subscribe();
    const answer = await read(feed);
    const text = await answer.text();
    expect(answer.headers.get('content-type')).toContain('text/calendar');
    expect(text.match(/^(SUMMARY|DTSTART|DTEND).*/gm)).toEqual([
      'DTSTART;VALUE=DATE:20270607',
      'DTEND;VALUE=DATE:20270615',
      `SUMMARY:${ada}: Away`,
    ]);
    expect(text).not.toMatch(/annual|sick|Wedding/i);
    await (await company.as(ben)).delete('/api/leave/feed').expect(204);
    expect((await read(feed)).status).toBe(404);

    const second = await subscribe();
    ok(await company.patch('hr', `/api/employees/${benId}`, { endDate: '2027-01-10' }));
    expect((await read(second)).status).toBe(404);
    expect((await company.get(ben, '/api/leave/feed')).status).toBe(401);
  });
});

describe('mail', () => {
  const summary = async (work: () => Promise<unknown>) =>
    (await company.mailOf(work)).map(({ recipient, subject }) => `${recipient.split('@')[0]}: ${subject}`);

  it('goes to whoever must act or know, with no type or note', async () => {
    const { boss, ada, ask } = await team();
    let id = '';
    const [request, ...others] = await company.mailOf(
      async () => (id = await ask('2027-06-07', '2027-06-11', { note: 'Wedding' })),
    );
    expect(others).toEqual([]);
    expect(request).toMatchObject({ recipient: `${boss}@example.com`, subject: `${ada} asks for leave` });
    expect(request.body).toMatch(/7 June 2027 – 11 June 2027.*\/inbox\n$/s);
    expect(request.body).not.toMatch(/annual|Wedding/i);
    expect(await summary(() => company.move(boss, id, 'approve'))).toEqual([
      `${ada}: Your leave is approved`,
    ]);
    expect(await summary(() => company.move('hr', id, 'cancel'))).toEqual([
      `${ada}: Leave cancelled: ${ada}`,
      `${boss}: Leave cancelled: ${ada}`,
    ]);
  });

  it('reminds an approver once for all that has waited three days', async () => {
    const { boss, ask } = await team();
    await ask('2027-06-07', '2027-06-11');
    await ask('2027-07-05', '2027-07-06');
    const reminders = async () =>
      (await company.mailOf(() => company.run(SendReminders))).filter(({ recipient }) =>
        recipient.startsWith(`${boss}@`),
      );
    expect(await reminders()).toEqual([]);
    company.goTo('2027-01-15');
    expect(await reminders()).toMatchObject([{ body: expect.stringContaining('decision: 2.') }]);
  });
});
