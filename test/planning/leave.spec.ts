import { Company, ok, refusal } from '../leave/company.js';
import { hireTeam } from '../leave/team.js';
import { useApp } from '../support/app.js';

const app = useApp();
const company = new Company(app);
beforeAll(() => company.goTo('2027-06-01'));

describe('a shutdown', () => {
  let offices = 0;
  /** An office with Berlin's policy, closed from Monday 2 to Tuesday 10 August: seven working days. */
  async function openOffice() {
    const { policy } = ok(await company.get('hr', `/api/offices/${await company.office('Berlin')}`));
    const name = `Plant ${++offices}`;
    const office = ok(await company.post('hr', '/api/offices', { name, policy: policy.id })).id;
    const values = {
      name: 'Summer break',
      office,
      type: 'annual',
      startDate: '2027-08-02',
      endDate: '2027-08-10',
    };
    return { office, values, hire: (fields = {}) => company.hire({ office: name, ...fields }) };
  }
  const close = (values: object, user = 'hr') => company.post(user, '/api/shutdowns', values);
  const takeBack = (id: string, user = 'hr') => company.post(user, `/api/shutdowns/${id}/actions/take-back`);
  const bookedFor = async (employee: string) =>
    (
      await app.sql(
        `SELECT concat(to_char(start_date, 'FMDD'), CASE WHEN starts_at_noon THEN 'pm' END, '-',
           to_char(end_date, 'FMDD'), CASE WHEN ends_at_noon THEN 'am' END, ': ', days) AS text
         FROM leave_request WHERE employee_id = $1 AND shutdown_id IS NOT NULL AND state = 'approved' ORDER BY start_date`,
        [employee],
      )
    ).map(({ text }) => text);

  it('does not keep an import of the people whom it booked from being undone', async () => {
    const { values, hire } = await openOffice();
    const stays = await hire();
    const rows = ['U1', 'U2'].map((number) => `${number},Person ${number},Plant ${offices},2027-01-01`);
    const file = Buffer.from(['Staff number,Name,Office,Hire date', ...rows].join('\n'));
    const { importId } = ok(
      await (await company.as('hr')).post('/api/employees/import').attach('file', file, 'staff.csv'),
    );
    const { id } = ok(await close(values));
    await company.take(await app.employeeId('U2'), '2027-09-06', '2027-09-07');

    expect(ok(await company.post('hr', `/_keelson/imports/${importId}/undo`))).toMatchObject({
      undone: 1,
      kept: [{ label: 'Person U2' }],
    });
    expect(await bookedFor(stays)).toEqual(['2-10: 7']);
    expect(ok(await company.get('hr', `/api/shutdowns/${id}/bookings`)).people).toBe(2);
  });

  it('books each person’s working time around their own leave, as the preview said', async () => {
    const { office, values, hire } = await openOffice();
    ok(await company.post('hr', '/api/holidays', { office, date: '2027-08-09', name: 'Town fair' }));
    const people = {
      plain: await hire(),
      partTime: await hire({ workWeek: ['wed', 'thu_am'] }),
      starter: await hire({ hireDate: '2027-08-05' }),
      leaver: await hire({ endDate: '2027-08-03' }),
      gone: await hire({ endDate: '2027-07-31' }),
      mover: await hire(),
      booked: await hire(),
      asking: await hire(),
      short: await hire({ name: 'Sam Short' }),
    };
    const move = { office: await company.office('Berlin'), effectiveOn: '2027-08-04' };
    ok(await company.patch('hr', `/api/employees/${people.mover}`, move));
    await company.take(people.booked, '2027-08-03', '2027-08-04', { endsAtNoon: true });
    const asked = await company.submit(people.asking, '2027-08-07', '2027-08-12');
    await company.take(people.short, '2027-09-06', '2027-10-13');

    const preview = ok(await company.post('hr', '/api/shutdowns/preview', values));
    expect(await bookedFor(people.plain)).toEqual([]);
    expect(await company.left(people.plain)).toBe(30);
    expect(preview).toMatchObject({
      people: 8,
      days: 30,
      belowZero: [{ employee: { label: 'Sam Short' }, days: 6, left: -4 }],
      waiting: [{ id: asked }],
    });

    const { id } = ok(await close(values));
    expect(ok(await company.get('hr', `/api/shutdowns/${id}/bookings`))).toEqual(preview);
    const booked = {};
    for (const [name, person] of Object.entries(people)) booked[name] = await bookedFor(person);
    expect(booked).toEqual({
      plain: ['2-10: 6'],
      partTime: ['4-5am: 1.5'],
      starter: ['5-10: 3'],
      leaver: ['2-3: 2'],
      gone: [],
      mover: ['2-3: 2'],
      booked: ['2-2: 1', '4pm-10: 3.5'],
      asking: ['2-6: 5'],
      short: ['2-10: 6'],
    });
    expect([await company.left(people.plain), await company.left(people.short)]).toEqual([24, -4]);
  });

  it('books once when sent twice at once, and gives back only its own days', async () => {
    const { values, hire } = await openOffice();
    const [ada, ben] = [await hire(), await hire()];
    await company.take(ada, '2027-08-02', '2027-08-03');
    const answers = await Promise.all([close(values), close(values, 'hr2')]);
    const [saved, refused] = answers.toSorted((a, b) => a.status - b.status);
    expect(refusal(refused)).toBe('422 shutdown_overlap');
    expect([await company.left(ada), await company.left(ben)]).toEqual([23, 23]);

    const { id } = ok(saved);
    await company.enrol('closed', ben);
    const [own] = ok(await company.get('closed', '/api/leave-requests')).items;
    expect(own.shutdown.label).toBe('Summer break');
    ok(await company.move('closed', own.id, 'shorten', { input: { endDate: '2027-08-06' } }));
    expect(refusal(await (await company.as('hr')).delete(`/api/shutdowns/${id}`))).toBe('403 not_deletable');
    ok(await takeBack(id));
    expect([await company.left(ada), await company.left(ben)]).toEqual([28, 30]);
    expect(await company.request(own.id)).toMatchObject({ state: 'cancelled', newEndDate: null });
    expect(refusal(await takeBack(id))).toBe('409 action_unavailable');
    expect(refusal(await company.post('hr', `/api/shutdowns/${id}/bookings`))).toBe('409 action_unavailable');

    ok(await close(values));
    expect(await company.left(ben)).toBe(23);
  });

  it('books days that have become open, but not for someone who was let off', async () => {
    const { values, hire } = await openOffice();
    const [onDuty, asking] = [await hire(), await hire()];
    const asked = await company.submit(asking, '2027-08-02', '2027-08-03');
    const path = `/api/shutdowns/${ok(await close(values)).id}/bookings`;
    const [{ id }] = await app.sql('SELECT id FROM leave_request WHERE employee_id = $1', [onDuty]);
    ok(await company.move('hr', id, 'cancel'));
    ok(await company.move('hr2', asked, 'reject', { comment: 'No' }));
    const starter = await hire({ hireDate: '2027-07-01' });

    expect(ok(await company.post('hr', `${path}/preview`))).toMatchObject({ people: 2, days: 9 });
    expect(await bookedFor(starter)).toEqual([]);
    expect(ok(await company.post('hr', path))).toMatchObject({ people: 2, days: 9 });
    expect(ok(await company.post('hr', path))).toMatchObject({ people: 0, days: 0 });
    expect([await bookedFor(onDuty), await bookedFor(asking)]).toEqual([[], ['2-3: 2', '4-10: 5']]);
  });

  describe('and a move that is entered later', () => {
    const move = async (person: string, office: string, effectiveOn?: string) =>
      ok(await company.patch('hr', `/api/employees/${person}`, { office, effectiveOn }));
    const bookingOf = async (person: string) =>
      (
        await app.sql(`SELECT id FROM leave_request WHERE employee_id = $1 AND state = 'approved'`, [person])
      )[0].id;
    const cancelMove = async (person: string) => {
      const [{ id }] = await app.sql('SELECT id FROM employment_term WHERE employee_id = $1 AND planned', [
        person,
      ]);
      ok(await (await company.as('hr')).delete(`/api/employment-terms/${id}`));
    };

    it('charges only the days at the office, as the preview said, and all again once the move is cancelled', async () => {
      const { values, hire } = await openOffice();
      const [mover, stays] = [await hire(), await hire()];
      const { id } = ok(await close(values));
      const office = await company.office('Berlin');
      const { version } = ok(await company.get('hr', `/api/employees/${mover}`));
      const change = {
        resource: 'employees',
        id: mover,
        values: { version, office, effectiveOn: '2027-08-04' },
      };
      const { requests, balances } = ok(await company.post('hr', '/api/leave/impact', change));
      expect(requests.map((each) => [each.endDate, each.daysBefore, each.daysAfter])).toEqual([
        ['2027-08-10', 7, 0],
        ['2027-08-03', 0, 2],
      ]);
      expect(balances).toMatchObject([{ before: 23, after: 28 }]);
      expect(await bookedFor(mover)).toEqual(['2-10: 7']);

      await move(mover, office, '2027-08-04');
      expect([await bookedFor(mover), await bookedFor(stays)]).toEqual([['2-3: 2'], ['2-10: 7']]);
      expect(await company.left(mover)).toBe(28);

      await company.take(mover, '2027-08-09', '2027-08-09');
      await cancelMove(mover);
      expect(await bookedFor(mover)).toEqual(['2-3: 2', '4-6: 3', '10-10: 1']);
      expect(await company.left(mover)).toBe(23);
      ok(await takeBack(id));
      await move(mover, office, '2027-08-20');
      expect(await bookedFor(mover)).toEqual([]);
    });

    it('frees the days for the new office’s shutdown, and gives them back when the move was a mistake', async () => {
      const [from, to] = [await openOffice(), await openOffice()];
      const mover = await from.hire();
      ok(await close(from.values));
      const { id } = ok(await close({ ...to.values, endDate: '2027-08-04' }));

      await move(mover, to.office);
      expect([await bookedFor(mover), await company.left(mover)]).toEqual([[], 30]);
      ok(await company.post('hr', `/api/shutdowns/${id}/bookings`));
      expect(await bookedFor(mover)).toEqual(['2-4: 3']);
      await move(mover, from.office);
      expect([await bookedFor(mover), await company.left(mover)]).toEqual([['2-10: 7'], 23]);
    });

    it('follows a move that a file brings, and its undo', async () => {
      const { values, hire } = await openOffice();
      const mover = await hire({ staffNumber: 'M1' });
      ok(await close(values));
      const file = Buffer.from('Staff number,Office\nM1,Berlin');
      const { importId } = ok(
        await (
          await company.as('hr')
        )
          .post('/api/employees/import')
          .field('options', '{"mode":"upsert"}')
          .attach('file', file, 'moves.csv'),
      );
      expect(await bookedFor(mover)).toEqual([]);
      expect(ok(await company.post('hr', `/_keelson/imports/${importId}/undo`)).undone).toBe(1);
      expect([await bookedFor(mover), await company.left(mover)]).toEqual([['2-10: 7'], 23]);
    });

    it('never books days on which HR has let the person work', async () => {
      const { values, hire } = await openOffice();
      const [before, after] = [await hire(), await hire()];
      const { id } = ok(await close(values));
      ok(await company.move('hr', await bookingOf(before), 'shorten', { input: { endDate: '2027-08-05' } }));
      for (const person of [before, after]) await move(person, await company.office('Berlin'), '2027-08-04');
      ok(await company.move('hr', await bookingOf(after), 'cancel'));

      for (const person of [before, after]) await cancelMove(person);
      ok(await company.post('hr', `/api/shutdowns/${id}/bookings`));
      expect([await bookedFor(before), await bookedFor(after)]).toEqual([['2-3: 2', '4-5: 2'], []]);
    });
  });

  it('gives HR no paid days by their own decision, and says so', async () => {
    const { values, hire } = await openOffice();
    const [own, colleague] = [await hire(), await hire()];
    await company.enrol('generous', own);
    await app.sql(`UPDATE app_user SET roles = '{hr}' WHERE name = 'generous'`);
    const preview = async (type: string) =>
      ok(await company.post('generous', '/api/shutdowns/preview', { ...values, type }));
    expect(await preview('annual')).toMatchObject({ people: 2, leavesOutCaller: false });
    expect(await preview('unpaid')).toMatchObject({ people: 2, leavesOutCaller: false });
    expect(await preview('special')).toMatchObject({ people: 1, leavesOutCaller: true });

    const path = `/api/shutdowns/${ok(await close({ ...values, type: 'special' }, 'generous')).id}/bookings`;
    ok(await company.post('generous', path));
    expect([await bookedFor(own), await bookedFor(colleague)]).toEqual([[], ['2-10: 7']]);
    expect(ok(await company.post('hr', path))).toMatchObject({ people: 1, leavesOutCaller: false });
    expect(ok(await company.get('generous', path))).toMatchObject({ people: 2, leavesOutCaller: false });
  });

  it.each([
    ['annual', ['1-4: 2']],
    ['unpaid', ['3-4: 2']],
  ])('charges no sick day as %s leave', async (type, booked) => {
    const { values, hire } = await openOffice();
    const sick = await hire();
    await company.submit(sick, '2027-06-01', '2027-06-02', { type: 'sick' });
    ok(await close({ ...values, type, startDate: '2027-06-01', endDate: '2027-06-04' }));
    expect(await bookedFor(sick)).toEqual(booked);
  });

  it('refuses mistakes, other roles, and HR who would book only themselves', async () => {
    const { values, hire } = await openOffice();
    expect(refusal(await close({ ...values, endDate: '2027-08-01' }))).toBe('422 ends_before_start');
    expect(refusal(await close({ ...values, endDate: '2028-08-10' }))).toBe('422 shutdown_too_long');
    expect(refusal(await close({ ...values, startDate: '2072-08-02' }))).toBe('422 implausible_year');
    expect(refusal(await close({ ...values, type: 'sick' }))).toBe('422 shutdown_as_sickness');
    expect((await close(values, 'manager')).status).toBe(403);
    expect((await company.post('clerk', '/api/shutdowns/preview', values)).status).toBe(403);

    await company.enrol('alone', await hire());
    await app.sql(`UPDATE app_user SET roles = '{hr}' WHERE name = 'alone'`);
    expect(refusal(await close(values, 'alone'))).toBe('422 own_shutdown');
  });

  it('keeps HR to their offices', async () => {
    const { values, hire } = await openOffice();
    await hire();
    expect(refusal(await close(values, 'hr-istanbul'))).toBe('422 outside_offices');
    const { id } = ok(await close(values));
    expect(ok(await company.get('hr-istanbul', `/api/shutdowns/${id}/bookings`)).people).toBe(0);
    expect((await company.post('hr-istanbul', `/api/shutdowns/${id}/bookings`)).status).toBe(403);
    expect((await takeBack(id, 'hr-istanbul')).status).toBe(409);

    const own = ok(await close({ ...values, office: await company.office('Istanbul') }, 'hr-istanbul'));
    expect(await bookedFor(await app.employeeId(1004))).toContain('2-10: 7');
    ok(await takeBack(own.id, 'hr-istanbul'));
    const everywhere = { name: 'All', people: 2 };
    expect(refusal(await company.post('hr-istanbul', '/api/team-minimums', everywhere))).toBe('422 required');
  });
});

describe('staffing warnings', () => {
  const warnings = async (user: string, startDate: string, endDate: string, more = {}) =>
    ok(
      await company.post(user, '/api/leave-requests/quote', { type: 'annual', startDate, endDate, ...more }),
    ).warnings.map(({ message }) => message);
  const onCard = async (user: string, id: string) =>
    ok(await company.get(user, '/_keelson/inbox'))
      .items.find((card) => card.id === id)
      .facts.filter(({ label }) => ['Blocked period', 'Too few present'].includes(label))
      .map(({ value }) => value);

  it('tells the requester and the approver of a blocked period, and refuses nothing', async () => {
    const [team, other] = [await hireTeam(company), await hireTeam(company)];
    const period = {
      name: 'Stocktaking',
      startDate: '2027-07-09',
      endDate: '2027-07-12',
      manager: team.bossId,
    };
    ok(await company.post('hr', '/api/blocked-periods', period));
    const warning = ['These days are blocked for “Stocktaking”: Jul 9, Jul 12.'];

    expect(await warnings(team.ada, '2027-07-05', '2027-07-16')).toEqual(warning);
    expect(await warnings(team.ada, '2027-07-13', '2027-07-16')).toEqual([]);
    expect(await warnings(team.ada, '2027-07-09', '2027-07-09', { type: 'sick' })).toEqual([]);
    expect(await warnings(other.ada, '2027-07-05', '2027-07-16')).toEqual([]);

    const id = await team.ask('2027-07-05', '2027-07-16');
    expect(await onCard(team.boss, id)).toEqual(warning);
    const path = `/api/leave-requests/${id}/warnings`;
    expect(ok(await company.get(team.boss, path)).items).toEqual([
      { code: 'blocked_period', message: warning[0] },
    ]);
    expect((await company.get(team.ben, path)).status).toBe(404);
    expect(ok(await company.move(team.boss, id, 'approve')).state).toBe('approved');
  });

  it('counts a team by half days, from no more than the calendar shows', async () => {
    const team = await hireTeam(company);
    ok(await company.post('hr', '/api/team-minimums', { name: 'Desk', people: 1, manager: team.bossId }));
    const short = (days: string) => [`“Desk” needs at least 1 present, and would have fewer on ${days}.`];
    await company.take(team.benId, '2027-07-05', '2027-07-06', { endsAtNoon: true });
    await company.submit(team.benId, '2027-07-07', '2027-07-07');
    ok(await company.patch('hr', `/api/employees/${team.benId}`, { endDate: '2027-07-08' }));

    // Ada knows neither of Ben's request nor that he is leaving. Their manager knows his last day.
    expect(await warnings(team.ada, '2027-07-05', '2027-07-09')).toEqual(short('Jul 5, Jul 6'));
    expect(await warnings(team.ada, '2027-07-06', '2027-07-09', { startsAtNoon: true })).toEqual([]);
    const id = await team.ask('2027-07-05', '2027-07-09');
    expect(await onCard(team.boss, id)).toEqual(short('Jul 5, Jul 6, Jul 9'));

    await company.hire({ manager: team.bossId, hireDate: '2027-07-01' });
    expect(await warnings(team.ada, '2027-07-05', '2027-07-09', { id })).toEqual(short('Jul 5, Jul 6'));
    expect(await onCard(team.boss, id)).toEqual([]);
  });

  it('refuses a misspelt department and dates in the wrong order', async () => {
    const add = (more: object) =>
      company.post('hr', '/api/blocked-periods', {
        name: 'Fair',
        startDate: '2027-11-01',
        endDate: '2027-11-02',
        ...more,
      });
    expect(refusal(await add({ department: 'Enginering' }))).toBe('422 unknown_department');
    expect(refusal(await add({ endDate: '2027-10-01' }))).toBe('422 ends_before_start');
    ok(await add({ department: 'engineering' }));
    expect(await warnings('employee', '2027-11-02', '2027-11-02')).toEqual([expect.stringContaining('Fair')]);
  });
});
