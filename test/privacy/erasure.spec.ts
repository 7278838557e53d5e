import { AuditVerifier } from 'keelson/audit';
import { Masked, serviceActor, UnitOfWork } from 'keelson/core';
import { JobRuns, Jobs } from 'keelson/jobs';
import { Mailer } from 'keelson/notifications';
import { queuedJobs } from 'keelson/testing';
import { DataSource } from 'typeorm';
import { Employee } from '../../apps/server/src/people/employee.entity.js';
import { DataMap } from '../../libs/privacy/src/map/data-map.js';
import { ExpiredRecords } from '../../libs/privacy/src/retention/expired-records.js';
import { useApp } from '../support/app.js';
import { findInDatabase } from './find-in-database.js';

const app = useApp();

let hr, sales, privacy, office: string;
let serial = 0;

beforeAll(async () => {
  [hr, sales, privacy] = [await app.as('hr'), await app.as('sales'), await app.as('privacy')];
  [{ id: office }] = await app.sql(`SELECT id FROM office WHERE name = 'Berlin'`);
  await hr.post('/_keelson/reason').send({ screen: 'cases', reason: 'Routine work' }).expect(200);
});

async function create(client, resource: string, values: object) {
  const { body } = await client.post(`/api/${resource}`).send(values);
  expect(body).toHaveProperty('id');
  return `${resource}/${body.id}`;
}
const idOf = (path: string) => path.split('/')[1];
const contact = (values: object) => create(sales, 'contacts', values);
const company = (values: object) => create(sales, 'companies', { name: `Firm ${++serial}`, ...values });
const hire = (values: object = {}) =>
  create(hr, 'employees', {
    staffNumber: `E${++serial}`,
    name: `Person No${serial}`,
    office,
    hireDate: '2020-01-06',
    ...values,
  });
const read = async (path: string, client = sales) => (await client.get(`/api/${path}`).expect(200)).body;
const edit = async (path: string, values: object, client = sales) =>
  client.patch(`/api/${path}`).send({ version: (await read(path, client)).version, ...values });
const preview = async (person: string) =>
  (await privacy.get(`/_keelson/privacy/${person}/erase/preview`).expect(200)).body;
const erase = async (person: string, chosen?: { id: string }[]) =>
  (
    await privacy
      .post(`/_keelson/privacy/${person}/erase`)
      .send({ candidates: chosen?.map(({ id }) => id) })
      .expect(200)
  ).body;
const hold = (person: string) =>
  privacy.post(`/_keelson/privacy/${person}/hold`).send({ reason: 'Lawsuit' }).expect(201);
const outline = ({ candidates }) =>
  candidates.map(({ model, field, match, ticked }) => [model, field, match, ticked]);
const counted = (items, name: string) => items.find((item) => item.name === name)?.count;
const inUnit = (work: () => Promise<unknown>) =>
  app.nest.get(UnitOfWork).run({ actor: serviceActor('test') }, work);
const mail = (values: object) =>
  inUnit(() =>
    app.nest.get(Mailer).send({ to: 'desk@example.com', subject: 'Note', text: '', about: [], ...values }),
  );

async function submitLeave(employee: string, comment: string) {
  const dates = { startDate: '2027-06-07', endDate: '2027-06-08' };
  const leave = await create(hr, 'leave-requests', { employee: idOf(employee), type: 'unpaid', ...dates });
  await hr.post(`/api/${leave}/transitions/submit`).send({ comment }).expect(200);
  return leave;
}
const commentsOn = async (path: string) =>
  (
    await app.sql(
      `SELECT comment FROM keelson_workflow_moves WHERE record = $1 UNION
       SELECT transition ->> 'comment' FROM keelson_audit_entries WHERE record = $1 AND kind = 'transition'`,
      [idOf(path)],
    )
  ).flatMap(({ comment }) => comment ?? []);

describe('a name', () => {
  it("stays in a namesake's case and its history, and the preview does not tell of the case", async () => {
    const employee = await hire({ name: 'Thomas Müller' });
    const warning = await create(hr, 'cases', {
      employee: idOf(employee),
      title: 'Warning for Thomas Müller',
    });
    const person = await contact({ name: 'Thomas Müller' });

    const before = await preview(person);
    expect(before).toMatchObject({ namesakes: 1 });
    expect(outline(before)).toEqual([['confidential', 'text', 'name', false]]);
    expect(JSON.stringify(before)).not.toMatch(
      new RegExp(`case|warning|${idOf(warning)}|${idOf(employee)}`, 'i'),
    );
    expect(counted((await erase(person)).kept, 'left_mentions')).toBe(1);
    expect((await read(warning, hr)).title).toBe('Warning for Thomas Müller');
    expect(JSON.stringify(await read(`${warning}/history`, hr))).toContain('Warning for Thomas Müller');
  });

  it('stays where it is an ordinary phrase', async () => {
    const firm = await company({ industry: 'Customer Service' });
    await erase(await contact({ name: 'Customer Service' }));
    expect((await read(firm)).industry).toBe('Customer Service');
  });

  it('is found without its title and as it used to be, and goes only where the officer ticks it', async () => {
    const person = await contact({ name: 'Dr. Henrik Altname' });
    await edit(person, { name: 'Dr. Henrik Lohmeyer' });
    const ticked = await company({ notes: 'Met Henrik Lohmeyer, once Henrik Altname.' });
    const left = await company({ notes: 'The other Henrik Lohmeyer' });

    const { candidates } = await preview(person);
    const chosen = candidates.filter(({ excerpt }) => excerpt.before === 'Met ');
    expect(candidates.map((each) => each.ticked)).toEqual([false, false]);
    expect(chosen).toMatchObject([
      { labels: { record: (await read(ticked)).name }, excerpt: { match: 'Henrik Lohmeyer' } },
    ]);
    const receipt = await erase(person, chosen);

    expect([counted(receipt.erased, 'mentions'), counted(receipt.kept, 'left_mentions')]).toEqual([1, 1]);
    expect((await read(ticked)).notes).toBe('Met [erased], once [erased].');
    expect(JSON.stringify(await read(`${ticked}/history`))).not.toContain('Henrik');
    expect(JSON.stringify(await read(`${left}/history`))).toContain('The other Henrik Lohmeyer');
    expect((await read(left)).notes).toBe('The other Henrik Lohmeyer');
    expect((await app.nest.get(AuditVerifier).verify()).broken).toBeNull();
  });

  it('stays in comments, mail, saved views and reasons until it is ticked, and is then chosen by record', async () => {
    const [first, second] = [await contact({ name: 'Wilma Wendt' }), await contact({ name: 'Wilma Wendt' })];
    const leave = await submitLeave(await hire(), 'Wilma Wendt covers for me');
    await mail({ text: 'Ask Wilma Wendt' });
    await inUnit(() => app.nest.get(Jobs).trigger('privacy.retention'));
    const [job] = await queuedJobs(app.nest);
    await inUnit(() => app.nest.get(JobRuns).cancel(job.id, { by: 'admin', reason: 'Sent by Wilma Wendt' }));
    await hr
      .post('/_keelson/views')
      .send({ resource: 'employees', name: 'W', query: 'q=Wilma+Wendt' })
      .expect(201);
    await app.sql(
      `INSERT INTO keelson_audit_entries (user_name, kind, reason) VALUES ('hr', 'read', 'For Wilma Wendt')`,
    );
    const stored = () =>
      findInDatabase(app, 'Wilma Wendt covers', 'Ask Wilma', 'Wilma+Wendt', 'For Wilma', 'by Wilma');
    const before = await stored();

    // The job's reason is in the trail too.
    expect(counted((await erase(first)).kept, 'left_mentions')).toBe(6);
    expect(await stored()).toEqual(before);

    const { candidates } = await preview(second);
    expect(candidates.map(({ model, excerpt }) => [model, excerpt]).sort()).toEqual(
      ['LeaveRequest', 'confidential', 'job_reasons', 'mail', 'saved_views'].map((model) => [
        model,
        undefined,
      ]),
    );
    await erase(second, candidates);
    expect(await stored()).toEqual([]);
    expect(await commentsOn(leave)).toEqual(['[erased] covers for me']);
  });
});

describe('a value that only the person has', () => {
  it('goes in any spelling, and leaves the name beside it', async () => {
    const person = await contact({ name: 'Paula Prinz', phone: '+49 228 5550177' });
    const firm = await company({ notes: 'Paula Prinz: +492285550177 or 0228 5550177, fax 0228 5550178' });
    const before = await preview(person);
    expect(outline(before)).toEqual([
      ['Company', 'notes', 'unique', true],
      ['Company', 'notes', 'name', false],
    ]);
    expect(JSON.stringify(before)).not.toContain('5550177');
    const { erased, kept } = await erase(person);
    expect([erased, kept].map((items) => items.map(({ name }) => name))).toEqual(
      [before.goes, before.stays].map((items) => items.map(({ name }) => name)),
    );
    expect((await read(firm)).notes).toBe('Paula Prinz: [erased] or [erased], fax 0228 5550178');
  });

  it('goes after the contact was deleted, though only its ciphertext was kept', async () => {
    const person = await contact({
      name: 'Dora Damm',
      email: 'dora.damm@gone.example',
      phone: '+49 221 5550188',
    });
    await sales.delete(`/api/${person}`).expect(204);
    expect(await findInDatabase(app, 'dora.damm@')).toEqual(['keelson_privacy_former_values: dora.damm@']);
    const firm = await company({
      notes: 'Dora.Damm@gone.example, room 12 0221/555 01 88; dirk@gone.example, 0221 7770188',
    });
    await erase(person);
    expect((await read(firm)).notes).toBe('[erased], room 12 [erased]; dirk@gone.example, 0221 7770188');
    expect(
      await app.sql('SELECT FROM keelson_privacy_former_values WHERE record = $1', [idOf(person)]),
    ).toEqual([]);
  });

  it('goes when it is a former one, from history, deleted records and mail too', async () => {
    const person = await hire({
      email: 'old.work@example.com',
      privateEmail: 'ab@old.example',
      iban: 'GB82WEST12345698765432',
    });
    const values = { email: null, privateEmail: Masked.of('new@home.example'), iban: null };
    await app.nest.get(DataSource).manager.update(Employee, idOf(person), values);
    const firm = await company({ notes: 'Pay to GB82 WEST 1234 5698 7654 32' });
    await edit(firm, { notes: 'Paid' });
    await sales.delete(`/api/${await company({ notes: 'Was old.work@example.com' })}`).expect(204);
    await mail({ to: 'ab@old.example' });
    expect((await preview(person)).candidates).toContainEqual(
      expect.objectContaining({ excerpt: { before: 'Pay to ', match: '•••• 5432', after: '', past: true } }),
    );
    await erase(person);
    expect(await findInDatabase(app, 'WEST 1234', 'old.work@', 'ab@old.example')).toEqual([]);
  });

  it('is offered unticked when only its mask is known', async () => {
    const person = await contact({ name: 'Early Bird', phone: '+49 69 5550199' });
    await sales.delete(`/api/${person}`).expect(204);
    await app.sql('DELETE FROM keelson_privacy_former_values WHERE record = $1', [idOf(person)]);
    const firm = await company({ notes: 'Ring 069 5550199 today' });
    const before = await preview(person);
    expect(outline(before)).toEqual([['Company', 'notes', 'shared', false]]);
    await erase(person, before.candidates);
    expect((await read(firm)).notes).toBe('Ring [erased] today');
  });

  it.each([
    ['has', '40 5550100', false],
    ['had', '40 5550200', true],
  ])('does not include a number that a colleague also %s', async (_, number, deleted) => {
    const person = await contact({ name: 'Sam Switch', phone: `+49 ${number}` });
    const colleague = await contact({ name: 'Bo Board', phone: `0${number}` });
    if (deleted) await sales.delete(`/api/${colleague}`).expect(204);
    const firm = await company({ notes: `Switchboard +49 ${number}` });
    expect(outline(await preview(person))).toEqual([['Company', 'notes', 'shared', false]]);
    await erase(person);
    expect((await read(firm)).notes).toBe(`Switchboard +49 ${number}`);
  });

  it('does not include a work address that was handed on from someone else', async () => {
    await edit(await hire({ email: 'front.desk@example.com' }), { email: null }, hr);
    const person = await hire({ email: 'front.desk@example.com' });
    await company({ notes: 'Booked by front.desk@example.com' });
    expect(outline(await preview(person))).toEqual([['Company', 'notes', 'shared', false]]);
  });

  it('stays when the officer unticks it, and an unknown candidate erases nothing', async () => {
    const person = await contact({ name: 'Una Tick', email: 'una@tick.example' });
    const firm = await company({ notes: 'una@tick.example wrote' });
    const refused = await privacy
      .post(`/_keelson/privacy/${person}/erase`)
      .send({ candidates: ['0'] })
      .expect(422);
    expect([refused.body.errors[0].code, (await read(person)).name]).toEqual([
      'unknown_candidate',
      'Una Tick',
    ]);
    await erase(person, []);
    expect((await read(firm)).notes).toBe('una@tick.example wrote');
  });

  it('is all that retention takes from other records', async () => {
    await hire({
      name: 'Rita Rentner',
      email: 'rita@example.com',
      hireDate: '2001-01-01',
      endDate: '2002-01-01',
    });
    const firm = await company({ notes: 'Rita Rentner, rita@example.com' });
    await inUnit(() => app.nest.get(ExpiredRecords).remove('Employee', 'endDate', new Date('2003-01-01')));
    expect((await read(firm)).notes).toBe('Rita Rentner, [erased]');
  });
});

it('shows no excerpt of a masked field, or of a record about someone that the officer cannot open', async () => {
  const person = await contact({ name: 'Xenia Zorn' });
  await hire({ notes: 'secret about Xenia Zorn' });
  await create(sales, 'activities', {
    contact: idOf(await contact({ name: 'Other' })),
    subject: 'secret with Xenia Zorn',
  });
  const before = await preview(person);
  expect(before.candidates.map(({ labels }) => labels)).toEqual([
    { model: 'Activity', field: 'Subject' },
    { model: 'Employee', field: 'Notes' },
  ]);
  expect(JSON.stringify(before)).not.toContain('secret');
});

it('keeps erased people out of lists, exports and pickers, and refuses to edit or link them', async () => {
  const [employee, customer] = [await hire(), await contact({ name: 'Li Sted' })];
  await app.sql(`INSERT INTO app_user (name, display_name, employee_id) VALUES ('gone', 'Gone', $1)`, [
    idOf(employee),
  ]);
  await Promise.all([erase(employee), erase(customer)]);
  for (const [client, path] of [
    [hr, 'employees?limit=200'],
    [hr, 'employees/export?format=csv'],
    [hr, 'employees/options/manager?q=erased'],
    [hr, 'leave/calendar?month=2027-01&q=erased'],
    [hr, 'leave/balances?on=2027-01-01&q=erased'],
    [sales, 'contacts?q=erased'],
    [sales, 'deals/options/contact?q=erased'],
    [await app.as('admin'), 'users?limit=200'],
  ])
    expect((await client.get(`/api/${path}`).expect(200)).text).not.toMatch(/\[erased]|erased-/);
  expect((await edit(customer, { name: 'Back Again' })).status).toBe(403);
  await hr
    .post('/api/cases')
    .send({ employee: idOf(employee), title: 'New' })
    .expect(422);
});

it('puts the leave ledger and stored mail in the data file, without the addresses of others', async () => {
  const person = await hire({ email: 'filed@example.com' });
  await hr.post(`/api/${person}/leave-adjustments`).send({ days: 2.5, reason: 'Overtime' }).expect(201);
  await mail({ to: 'Filed@example.com', subject: 'To them' });
  await mail({
    to: 'boss@example.com',
    subject: 'About them',
    about: [{ model: 'Employee', id: idOf(person) }],
  });
  await mail({ to: 'boss@example.com', subject: 'Unrelated' });
  const { body } = await privacy.get(`/_keelson/privacy/${person}/export`).expect(200);
  expect(body.records.LeaveEntry).toContainEqual(expect.objectContaining({ days: 2.5, reason: 'Overtime' }));
  expect(body.modules.mail).toMatchObject([
    { to: 'Filed@example.com', subject: 'To them' },
    { to: null, subject: 'About them' },
  ]);
});

describe('a legal hold', () => {
  const refusal = { status: 409, body: { code: 'legal_hold' } };

  it('stops the deletion of a contact and of their activities, until it is lifted', async () => {
    const [held, free] = [await contact({ name: 'Held' }), await contact({ name: 'Free' })];
    const call = await create(sales, 'activities', { contact: idOf(held), subject: 'Evidence' });
    await hold(held);
    expect(await sales.delete(`/api/${held}`)).toMatchObject(refusal);
    expect(await sales.delete(`/api/${call}`)).toMatchObject(refusal);
    expect(await edit(call, { contact: idOf(free) })).toMatchObject(refusal);
    expect((await edit(call, { done: true })).status).toBe(200);
    const bulk = await sales
      .post('/api/contacts/bulk')
      .send({ action: 'delete', ids: [held, free].map(idOf) });
    expect(bulk.body).toMatchObject({ done: 1, failed: [{ id: idOf(held), code: 'legal_hold' }] });
    await privacy.delete(`/_keelson/privacy/${held}/hold`).expect(204);
    await sales.delete(`/api/${held}`).expect(204);
  });

  it('stops the deletion of an employee and their ledger, by raw SQL too', async () => {
    const held = await hire();
    await hr.post(`/api/${held}/leave-adjustments`).send({ days: 1, reason: 'Overtime' }).expect(201);
    await hold(held);
    expect(await hr.delete(`/api/${held}`)).toMatchObject(refusal);
    await create(hr, 'cases', { employee: idOf(held), title: 'Evidence' });
    for (const statement of [
      `DELETE FROM employee WHERE id = '${idOf(held)}'`,
      'DELETE FROM hr_case',
      'TRUNCATE hr_case',
      'TRUNCATE employee CASCADE',
    ])
      await expect(app.sql(statement)).rejects.toMatchObject({ constraint: 'legal_hold' });
  });

  it("keeps the comments and mail about the held person out of someone else's erasure", async () => {
    const [held, person] = [await hire(), await contact({ name: 'Wit Ness', email: 'wit@ness.example' })];
    const leave = await submitLeave(held, 'Told wit@ness.example');
    await mail({ text: 'Copy to wit@ness.example', about: [{ model: 'Employee', id: idOf(held) }] });
    await hold(held);
    expect(counted((await erase(person)).kept, 'held_mentions')).toBe(1);
    expect(await commentsOn(leave)).toEqual(['Told wit@ness.example']);
    expect(await findInDatabase(app, 'Copy to wit@ness')).toHaveLength(1);
  });

  it('covers dated terms, which can still be changed, and which an erasure blanks afterwards', async () => {
    const held = await hire({ jobTitle: 'Marker one' });
    await hold(held);
    for (const [effectiveOn, jobTitle] of [
      ['2024-01-01', 'Marker two'],
      ['2024-01-01', 'Marker one'],
      ['2025-01-01', 'Marker three'],
    ])
      expect((await edit(held, { effectiveOn, jobTitle }, hr)).status).toBe(200);
    await expect(app.sql('DELETE FROM employment_term WHERE employee_id = $1', [idOf(held)])).rejects.toThrow(
      'legal hold',
    );
    await privacy.delete(`/_keelson/privacy/${held}/hold`).expect(204);
    await erase(held);
    expect(await findInDatabase(app, 'Marker one', 'Marker two', 'Marker three')).toEqual([]);
  });

  it('covers every table that belongs to a person', async () => {
    const { holdings } = app.nest.get(DataMap);
    const declared = holdings.map(({ model, subject }) => `${model.tableName}.${subject.name}`);
    const links = await app.sql(`
      SELECT conrelid::regclass || '.' || attname AS link FROM pg_constraint
      JOIN pg_attribute ON attrelid = conrelid AND attnum = conkey[1]
      WHERE confrelid IN ('employee'::regclass, 'contact'::regclass) AND attname <> 'manager_id' ORDER BY 1`);
    const exempt = [
      'deal.contact_id', // It only points to a contact.
      ...['checklist_item.colleague_id', 'checklist_task.colleague_id'], // They only name a task's owner.
      'calendar_feed.employee_id', // A token, which must stay revocable.
      'expiry_notice.employee_id', // A note that a reminder was sent.
      'past_arrangement.employee_id', // Working weeks and entitlements, without personal fields.
      'contact_tag.contact_id', // A part of the contact, which is deleted only with it or by an edit.
    ];
    expect(links.map(({ link }) => link).filter((link) => ![...declared, ...exempt].includes(link))).toEqual(
      [],
    );
    expect(links.length).toBeGreaterThan(exempt.length);
  });
});

describe('an ordinary deletion', () => {
  it('says what goes with the record, and counts only what the caller may see', async () => {
    const person = await contact({ name: 'With Calls' });
    for (const subject of ['One', 'Two'])
      await create(sales, 'activities', { contact: idOf(person), subject });
    const amount = { amount: '1', currency: 'EUR' };
    await create(sales, 'deals', {
      title: 'D',
      company: idOf(await company({})),
      contact: idOf(person),
      amount,
    });
    expect(await read(`${person}/delete/preview`)).toEqual({
      deleted: [{ model: 'Activity', label: 'Activities', count: 2 }],
      unlinked: [{ model: 'Deal', label: 'Deals', count: 1 }],
    });
    expect((await read('contacts/delete/preview')).deleted).toMatchObject([
      { model: 'Activity', count: null },
    ]);
    expect((await read(`${await hire()}/delete/preview`, hr)).deleted).toContainEqual(
      expect.objectContaining({ model: 'LeaveEntry', count: null }),
    );
    await privacy.get(`/api/${person}/delete/preview`).expect(403);
    await sales.get(`/api/contacts/${crypto.randomUUID()}/delete/preview`).expect(404);
  });

  it('leaves the amount of each ledger line in the trail, and not its reason', async () => {
    const person = await hire();
    await hr.post(`/api/${person}/leave-adjustments`).send({ days: 3.5, reason: 'Disability' }).expect(201);
    const lines = await app.sql(
      `SELECT id::text AS record, 'delete' AS operation, days::text, false AS "hasReason" FROM leave_entry WHERE employee_id = $1 ORDER BY 1`,
      [idOf(person)],
    );
    await hr.delete(`/api/${person}`).expect(204);
    const logged = await app.sql(
      `SELECT record, operation, old_values[array_position(fields, 'days')] AS days, 'reason' = ANY (fields) AS "hasReason"
       FROM keelson_audit_entries WHERE model = 'LeaveEntry' AND record = ANY ($1) ORDER BY 1`,
      [lines.map(({ record }) => record)],
    );
    expect(logged).toEqual(lines);
    expect(logged).toContainEqual(expect.objectContaining({ days: '3.5' }));
  });
});
