import { CountOpenSickness } from '../../apps/server/src/leave/requests/count-open-sickness.job.js';
import { useApp } from '../support/app.js';
import { Company, ok, refusal } from './company.js';
import { hireTeam } from './team.js';

const app = useApp();
const company = new Company(app);
beforeEach(() => company.goTo('2027-04-01'));

const sick = { type: 'sick' };
const path = (id: string) => `/api/leave-requests/${id}`;
const stateAfter = async (...move: Parameters<Company['move']>) => ok(await company.move(...move)).state;

async function card(user: string, id: string) {
  const facts = ok(await company.get(user, '/_keelson/inbox?limit=200')).items.find(
    (item) => item.id === id,
  )?.facts;
  return facts && Object.fromEntries(facts.map(({ label, value }) => [label, value]));
}

it('shows the days really charged where sickness overlaps leave', async () => {
  const { boss, ada, ask, approved } = await hireTeam(company);
  const leave = await approved('2027-04-05', '2027-04-16');
  const sickness = await ask('2027-04-14', '2027-04-20', sick);
  expect((await company.request(leave)).days).toBe(7);
  expect(await card(boss, await ask('2027-04-20', '2027-04-22', { startsAtNoon: true }))).toMatchObject({
    'Working days': 2,
  });
  ok(await company.move(ada, leave, 'cancel'));
  expect(await card(boss, leave)).toMatchObject({ 'Days given up': 7 });
  ok(await company.move('hr', sickness, 'cancel'));
  expect((await company.request(leave)).days).toBe(10);
});

describe('without a last day', () => {
  it('counts up to today, day by day, until the person enters one', async () => {
    const { ada, adaId, ask, approved } = await hireTeam(company);
    await approved('2027-04-05', '2027-04-16');
    const id = await ask('2027-03-31', null, sick);
    expect(await company.request(id)).toMatchObject({ state: 'reported', endDate: null, days: 2 });
    expect(refusal(await company.draft(adaId, '2027-06-07', '2027-06-08', sick))).toBe('422 still_sick');
    company.goTo('2027-04-08');
    await company.run(CountOpenSickness);
    expect([(await company.request(id)).days, await company.left(adaId)]).toEqual([7, 24]);
    expect(await company.payroll(adaId, '2027-04')).toMatchObject([
      { type: 'sick', days: 6 },
      { type: 'annual', days: 6 },
    ]);
    expect(ok(await company.patch(ada, path(id), { endDate: '2027-04-06' }))).toMatchObject({
      state: 'reported',
      days: 5,
    });
    expect(await company.left(adaId)).toBe(22);
  });

  it('is refused for other leave', async () => {
    expect(refusal(await company.draft(await company.hire(), '2027-06-07', undefined))).toBe('422 required');
  });
});

it('lets only HR record a certificate', async () => {
  const { ada, ask } = await hireTeam(company);
  const id = await ask('2027-04-01', '2027-04-02', sick);
  expect(refusal(await company.patch(ada, path(id), { certificateReceived: true }))).toBe('422 only_hr');
  expect(ok(await company.patch('hr', path(id), { certificateReceived: true })).certificateReceived).toBe(
    true,
  );
});

it('ends the employer’s pay six weeks after the first of adjoining reports', async () => {
  const person = await company.hire();
  await company.submit(person, '2027-06-07', '2027-06-25', sick);
  const id = await company.submit(person, '2027-06-28', '2027-07-30', sick);
  expect((await company.request(id)).payEndsOn).toBe('2027-07-18');
  expect(await company.payroll(person, '2027-07')).toMatchObject([
    { paid: true, endDate: '2027-07-18', days: 12 },
    { paid: false, startDate: '2027-07-19', days: 10 },
  ]);
  ok(await company.patch('hr', '/api/leave-types/sick', { paidWeeks: 4 }));
  expect((await company.request(id)).payEndsOn).toBe('2027-07-04');
});

describe('people cannot give themselves days', () => {
  it('holds sickness reported in December over April’s ten days until HR approves', async () => {
    const { boss, adaId, ask, approved } = await hireTeam(company);
    await approved('2027-04-05', '2027-04-16');
    company.goTo('2027-12-06');
    const id = await ask('2027-04-05', '2027-04-16', sick);
    expect([(await company.request(id)).state, await company.left(adaId)]).toEqual(['submitted', 20]);
    expect((await company.balance(adaId)).available).toBe(20);
    expect((await company.move(boss, id, 'approve')).status).toBe(403);
    expect(await card('hr', id)).toMatchObject({ 'Balance now': 20, 'Balance afterwards': 30 });
    expect(await stateAfter('hr', id, 'approve')).toBe('reported');
    expect(await company.left(adaId)).toBe(30);
  });

  it('lets nobody book the days that sickness waiting for HR would return', async () => {
    const { ada, adaId, ask } = await hireTeam(company);
    ok(
      await company.post('hr', `/api/employees/${adaId}/leave-adjustments`, {
        days: -20,
        reason: 'Paid out',
      }),
    );
    ok(await company.move('hr', await ask('2027-04-05', '2027-04-16'), 'approve'));
    company.goTo('2027-12-06');
    await ask('2027-04-05', '2027-04-16', sick);
    const { id } = ok(await company.draft(undefined, '2027-12-13', '2027-12-13', {}, ada));
    expect(refusal(await company.move(ada, id, 'submit'))).toBe('422 insufficient_balance');
  });

  it.each([
    ['2027-03-25', 'reported'],
    ['2027-03-24', 'submitted'],
  ])('takes sickness from %s on 1 April as %s', async (first, state) => {
    const { ask } = await hireTeam(company);
    expect((await company.request(await ask(first, '2027-04-01', sick))).state).toBe(state);
  });

  it('holds an edit that reaches back, and keeps the old dates in force meanwhile', async () => {
    const { boss, ada, adaId, ask, approved } = await hireTeam(company);
    await approved('2027-04-05', '2027-04-16');
    company.goTo('2027-12-06');
    const id = await ask('2027-12-06', '2027-12-06', sick);
    const april = { startDate: '2027-04-05', endDate: '2027-04-16' };
    const edit = await company.patch(ada, path(id), april);
    expect([edit.status, edit.body.state, edit.body.startDate]).toEqual([
      202,
      'correction_requested',
      '2027-12-06',
    ]);
    expect([await company.left(adaId), await card(boss, id)]).toEqual([20, undefined]);
    expect(await stateAfter('hr', id, 'reject', { comment: 'No certificate' })).toBe('reported');
    await company.patch(ada, path(id), april);
    expect(ok(await company.move('hr', id, 'approve'))).toMatchObject({
      ...april,
      state: 'reported',
      days: 10,
      newStartDate: null,
    });
    expect(await company.left(adaId)).toBe(30);
  });

  it('sends the late report of someone who is alone in HR to their manager', async () => {
    await app.sql(`UPDATE app_user SET disabled = true WHERE name = 'hr-istanbul'`);
    const id = await company.submit(undefined, '2027-03-15', '2027-03-15', sick, 'hr2');
    await app.sql(`UPDATE app_user SET roles = '{}' WHERE name = 'hr'`);
    const decision = await company.move('hr', id, 'approve');
    await app.sql(`UPDATE app_user SET roles = '{hr}' WHERE name = 'hr'`);
    expect(ok(decision).state).toBe('reported');
  });

  it('holds a cancellation that would overdraw the balance', async () => {
    const { ada, adaId, ask, approved } = await hireTeam(company);
    await approved('2027-04-05', '2027-04-16');
    const id = await ask('2027-04-05', '2027-04-16', sick);
    ok(await company.move('hr', await approved('2027-06-07', '2027-07-16'), 'approve'));
    expect(await stateAfter(ada, id, 'cancel')).toBe('cancel_requested');
    expect(await company.left(adaId)).toBe(0);
    expect(await card('hr', id)).toMatchObject({ 'Balance afterwards': -10 });
    expect(await stateAfter(ada, id, 'withdraw')).toBe('reported');
  });

  it('holds taking back what HR entered, but not extending it or cancelling one’s own slip', async () => {
    const { boss, ada, adaId, ask } = await hireTeam(company);
    expect(await stateAfter(ada, await ask('2027-04-01', '2027-04-02', sick), 'cancel')).toBe('cancelled');
    const id = await company.submit(adaId, '2027-04-01', '2027-04-02', sick);
    expect((await company.patch(ada, path(id), { endDate: '2027-04-05' })).status).toBe(200);
    expect((await company.patch(ada, path(id), { endDate: '2027-04-01' })).status).toBe(202);
    ok(await company.move(ada, id, 'withdraw'));
    expect(await stateAfter(ada, id, 'cancel')).toBe('cancel_requested');
    expect((await company.move(boss, id, 'approve')).status).toBe(403);
    expect(await stateAfter('hr', id, 'approve')).toBe('cancelled');
  });
});
