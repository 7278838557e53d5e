import type { MarkerSweepOptions, Visitor } from 'keelson/testing';
import { topic } from '../../apps/server/src/home/api.js';
import { staffReports } from '../../apps/server/src/reports/staff/definitions.js';
import { addMonths } from '../../apps/server/src/leave/days/dates.js';
import { endRun } from '../jobs/support/end-run.js';
import type { TestApp } from '../support/app.js';

const YEAR = new Date().getFullYear();
const month = `${YEAR}-06`;
const reason = 'Checking for leaks';
const inEachFormat = (query: string) =>
  ['csv', 'xlsx'].map((format) => ({ query: `${query}&format=${format}` }));
const ofEachReport = (query: string) =>
  [...staffReports.keys()].map((report) => ({ params: { report }, query }));
const first = async (visitor: Visitor, path: string) => (await visitor.items(path))[0] ?? {};

/** Gives a record to each resource that the demo leaves empty. */
export async function fillEmptyResources(app: TestApp) {
  const [hr, admin, employee] = [await app.as('hr'), await app.as('admin'), await app.employeeId(1057)];
  await hr
    .post('/api/entitlement-overrides')
    .send({ employee, daysPerYear: 32, firstYear: YEAR + 1, reason })
    .expect(201);
  await hr
    .post('/api/opening-balances')
    .send({ employee, asOf: `${YEAR}-01-01`, days: 30 })
    .expect(201);
  // It waits as a change request.
  await hr
    .post('/api/entitlement-overrides')
    .send({ employee: await app.employeeId(1003), daysPerYear: 32, firstYear: YEAR + 1, reason })
    .expect(202);
  const { version } = (await hr.get(`/api/employees/${employee}`)).body;
  for (const [index, effectiveOn] of [
    `${YEAR + 1}-03-01`,
    `${YEAR + 1}-04-01`,
    `${YEAR + 1}-05-01`,
  ].entries()) {
    const term = { version: version + index, jobTitle: `Grade ${index}`, effectiveOn };
    await hr.patch(`/api/employees/${employee}`).send(term).expect(200);
  }
  for (const [name, more] of Object.entries({
    taxId: { type: 'text', mask: 'last4' },
    bonus: { type: 'money', mask: 'full' },
    remarks: { type: 'longText' },
  }))
    await admin
      .post('/_keelson/custom-fields')
      .send({ resource: 'employees', name, label: name, ...more })
      .expect(201);
  const task = { employee, kind: 'joiner', title: 'Order a chair', dueDate: `${YEAR + 1}-01-15` };
  for (let count = 0; count < 2; count++) await hr.post('/api/checklist-tasks').send(task).expect(201);
  const [script] = (await admin.get('/_keelson/scripts')).body.items;
  await admin.post(`/_keelson/scripts/${script.id}/run`).send({});
}

/** The calls that the sweep cannot work out from a route's declaration. */
export function requests(app: TestApp): MarkerSweepOptions['requests'] {
  let days = 0;
  /** A Wednesday that no other request has taken. */
  const freeDay = () => {
    const september = new Date(Date.UTC(YEAR + 1, 8, 1));
    const date = new Date(+september + (((10 - september.getUTCDay()) % 7) + 7 * days++) * 86_400_000)
      .toISOString()
      .slice(0, 10);
    return { type: 'unpaid', startDate: date, endDate: date };
  };
  const ofSomeone = async (body: object) => [{ body: { employee: await app.employeeId(1058), ...body } }];
  let hired = 0;
  const newcomer = async (visitor: Visitor) => {
    const { id: office } = await first(visitor, '/api/offices');
    return { staffNumber: `N${++hired}`, name: 'Newly Hired', office, hireDate: '2020-01-01' };
  };
  const leaver = async (visitor: Visitor) => {
    const body = { ...(await newcomer(visitor)), endDate: '2020-12-31' };
    const { id = await app.employeeId(1058) } = (await visitor.call('POST', '/api/employees', body))
      .json as any;
    return { id };
  };
  let closures = 0;
  const closure = async (visitor: Visitor) => {
    const { id: office } = await first(visitor, '/api/offices');
    const date = new Date(Date.UTC(YEAR + 1, 0, ++closures)).toISOString().slice(0, 10);
    return { name: 'Closed', office, type: 'unpaid', startDate: date, endDate: date };
  };
  const shutdown = async (visitor: Visitor) => {
    const { id = (await first(visitor, '/api/shutdowns')).id } = (
      await visitor.call('POST', '/api/shutdowns', await closure(visitor))
    ).json as any;
    return [{ params: { id, action: 'take-back' }, body: {} }];
  };
  const rehire = { hireDate: `${YEAR + 1}-01-01` };
  const plannedTerms = '/api/employment-terms?filter[planned][eq]=true';
  /** The month that the demo has closed, or the one after it. */
  const handover = async (after = 0) => {
    const [closed] = await app.sql(
      'SELECT office_id AS office, month FROM payroll_handover ORDER BY month LIMIT 1',
    );
    return { ...closed, month: addMonths(`${closed.month}-01`, after).slice(0, 7) };
  };
  const runIn = async (state: string) => {
    const [{ id }] = await app.sql(
      `INSERT INTO keelson_job_queue (type, created_at, due_at, priority, max_attempts, released, repeatable, exclusive, payload)
       VALUES ('mail.delete-old', now(), now(), 0, 1, false, true, false, 'null') RETURNING id`,
    );
    if (state !== 'queued') await endRun(app, id, state);
    return [{ params: { id }, body: { reason } }];
  };
  const failedScriptRun = async () =>
    (
      await app.sql(
        `INSERT INTO keelson_script_runs (id, at, result, source, script_id, trigger_id, run_as_id, run_as, event)
         SELECT gen_random_uuid(), now(), 'failed', 'trigger', script_id, id, run_as_id, run_as,
           '{"type": "transitioned", "resource": "deals", "ids": []}'
         FROM keelson_triggers WHERE enabled LIMIT 1 RETURNING id`,
      )
    ).map((params) => ({ params, body: {} }));
  const transitionsOf = (list: string) => async (visitor: Visitor) => {
    const calls = [];
    for (const { id } of (await visitor.items(list)).slice(0, 3)) {
      const { transitions = [] } = (await visitor.call('GET', `${list.split('?')[0]}/${id}/transitions`))
        .json as any;
      calls.push(...transitions.map(({ name }) => ({ params: { id, name }, body: { comment: reason } })));
    }
    return calls;
  };

  return {
    'POST /_keelson/custom-fields': () => [
      { body: { resource: 'companies', name: `added${++hired}`, label: `Added ${hired}`, type: 'text' } },
    ],
    'GET /_keelson/audit/entries/:id': async (visitor) =>
      (await visitor.items('/_keelson/audit?filter[model][eq]=Employee&limit=5')).map((params) => ({
        params,
      })),
    'GET /_keelson/jobs/runs/:id': () => runIn('failed').then(([{ params }]) => [{ params }]),
    'GET /_keelson/privacy/people': () => [{ query: 'q=el' }],
    'GET /_keelson/scheduler/preview': () => [{ query: 'cron=0+9+*+*+*' }],
    'GET /_keelson/views': () => [{ query: 'resource=employees' }],
    'GET /api/home/:topic': () => topic.options.map((name) => ({ params: { topic: name } })),
    'GET /api/reports/:report': () => ofEachReport('by=department'),
    'GET /api/reports/:report/records': () => ofEachReport('by=office'),
    'GET /api/reports/:report/export': () => ofEachReport('by=department&format=csv'),
    'GET /api/reports/pipeline/export': () => inEachFormat('by=month'),
    'GET /api/leave/absences': () => [{ query: `month=${month}` }],
    'GET /api/leave/absences/export': () => inEachFormat(`month=${month}`),
    'GET /api/leave/balances/export': () => inEachFormat(`on=${month}-30`),
    'GET /api/leave/public-holidays': () => [{ query: `country=DE&year=${YEAR}` }],
    'GET /api/payroll/handover': async () =>
      [await handover(), await handover(1)].map((each) => ({ query: String(new URLSearchParams(each)) })),
    'GET /api/payroll/handover/file': async () => inEachFormat(String(new URLSearchParams(await handover()))),
    'POST /api/payroll/handover/close': async () => [{ body: await handover(1) }],
    // A legal hold that the sweep has placed keeps the closed month from being reopened.
    'POST /api/payroll/handover/reopen': async () => [
      { body: await handover(1) },
      { body: await handover(2) },
    ],
    'GET /api/leave/calendar': () => [{ query: `month=${month}` }],
    'GET /api/leave/calendar.ics': async (visitor) => [
      { query: /token=[\w-]+/.exec((await visitor.call('POST', '/api/leave/feed', {})).text)?.[0] },
    ],

    'POST /_keelson/delegations': async (visitor) => {
      const { id: delegate } = await first(visitor, '/_keelson/delegations/people?q=Clemens');
      return [{ body: { delegate, startDate: `${YEAR + 1}-02-01`, endDate: `${YEAR + 1}-02-02` } }];
    },
    'POST /_keelson/passkeys/codes': async () =>
      (await app.sql(`SELECT id AS "userId" FROM app_user WHERE name = 'finance'`)).map((body) => ({ body })),
    'POST /_keelson/dev/sign-in': () => [{ body: { user: 'finance' } }],
    'POST /_keelson/inbox/decisions': async (visitor) => {
      const { resource, id } = await first(visitor, '/_keelson/inbox');
      return [{ body: { decisions: [{ resource, id, transition: 'approve' }] } }];
    },
    'POST /_keelson/jobs/runs/:id/cancel': () => runIn('queued'),
    'POST /_keelson/jobs/runs/:id/retry': () => runIn('failed'),
    'POST /_keelson/mail/undelivered/send-again': () => [{ body: {} }],
    'POST /_keelson/mcp': async () => {
      const calls = ['list_employees', 'list_leave_requests'].map((name) => ({ name, arguments: {} }));
      return calls.map((params) => ({ body: { jsonrpc: '2.0', id: 1, method: 'tools/call', params } }));
    },
    'POST /_keelson/privacy/:resource/:id/erase': async (visitor) => [
      {
        params: { resource: 'contacts', id: (await first(visitor, '/api/contacts?sort=-name')).id },
        body: {},
      },
    ],
    'POST /_keelson/reason': () => [{ body: { screen: 'cases', reason } }],
    'POST /_keelson/script-runs/:id/retry': failedScriptRun,
    'POST /_keelson/script-runs/:id/send-again': failedScriptRun,
    'POST /_keelson/views': () => [
      { body: { resource: 'employees', name: 'By salary', query: 'sort=salary' } },
    ],
    'POST /api/change-requests': () => [{ body: { values: { phone: '+49 30 23125000' } } }],
    'POST /api/change-requests/:id/transitions/:name': transitionsOf('/api/change-requests'),
    'POST /api/checklist-tasks/:id/transitions/:name': transitionsOf('/api/checklist-tasks'),
    'POST /api/checklist-templates': async (visitor) => {
      const { id: office } = await first(visitor, '/api/offices');
      return [{ body: { name: 'Keys', kind: 'leaver', office, items: [{ title: 'Collect keys' }] } }];
    },
    'POST /api/employees/actions/:action': async () => [
      { params: { action: 'start-checklists' }, body: { ids: [await app.employeeId(1057)] } },
    ],
    'POST /api/shutdowns': async (visitor) => [{ body: await closure(visitor) }],
    'POST /api/shutdowns/preview': async (visitor) => [{ body: await closure(visitor) }],
    'POST /api/shutdowns/:id/bookings': shutdown,
    'POST /api/shutdowns/:id/bookings/preview': shutdown,
    'POST /api/shutdowns/:id/actions/:action': shutdown,
    'DELETE /api/shutdowns/:id': async (visitor) => {
      const [{ params }] = await shutdown(visitor);
      await visitor.call('POST', `/api/shutdowns/${params.id}/actions/take-back`, {});
      return [{ params }];
    },
    'POST /api/deals/:id/transitions/:name': transitionsOf('/api/deals'),
    'POST /api/employees': async (visitor) => [{ body: await newcomer(visitor) }],
    'POST /api/employees/:id/rehire': async (visitor) => [{ params: await leaver(visitor), body: rehire }],
    'POST /api/employment-terms/bulk': async (visitor) => [
      { body: { action: 'delete', ids: [(await first(visitor, plannedTerms)).id] } },
    ],
    'POST /api/employment-terms/bulk/preview': async (visitor) => [
      { body: { action: 'delete', ids: [(await first(visitor, plannedTerms)).id] } },
    ],
    'POST /api/entitlement-overrides': () => ofSomeone({ daysPerYear: 32, firstYear: YEAR + 1, reason }),
    'POST /api/holidays': async (visitor) => [
      {
        body: {
          office: (await first(visitor, '/api/offices')).id,
          date: `${YEAR + 1}-11-11`,
          name: 'A day off',
        },
      },
    ],
    'POST /api/leave-requests': () => [{ body: freeDay() }, { body: freeDay() }],
    'POST /api/leave-requests/:id/transitions/:name': transitionsOf(
      '/api/leave-requests?filter[state][in]=draft,submitted&limit=1',
    ),
    'POST /api/leave-requests/quote': () => [{ body: freeDay() }],
    'POST /api/leave-requests/transitions/submit': () => [{ body: freeDay() }],
    'POST /api/leave/kept-days': async () => {
      const employee = await app.employeeId(1057);
      await app.sql(
        `INSERT INTO leave_deadline (employee_id, year, last_day) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
        [employee, YEAR, `${YEAR + 1}-09-30`],
      );
      return [{ body: { employee, year: YEAR, lastDay: `${YEAR + 1}-10-31` } }];
    },
    'POST /api/leave/public-holidays': async (visitor) => {
      const items = [{ date: `${YEAR + 1}-11-12`, name: 'Another day off', part: 'full' }];
      return [{ body: { office: (await first(visitor, '/api/offices')).id, items } }];
    },
    'POST /api/leave/impact': async (visitor) => {
      const { id, version } = await first(visitor, '/api/employees');
      return [{ body: { resource: 'employees', id, values: { version, workWeek: ['mon'] } } }];
    },
    'POST /api/opening-balances': () => ofSomeone({ asOf: `${YEAR}-01-01`, days: 30 }),
    'PATCH /_keelson/me': () => [{ body: { locale: 'en' } }],
    'DELETE /_keelson/privacy/:resource/:id/hold': async (visitor) => {
      const id = await app.employeeId(1056);
      await visitor.call('POST', `/_keelson/privacy/employees/${id}/hold`, { reason });
      return [{ params: { resource: 'employees', id } }];
    },
    'DELETE /api/employees/:id': async (visitor) => [{ params: await leaver(visitor) }],
    'DELETE /api/employees/:id/rehire': async (visitor) => {
      const params = await leaver(visitor);
      await visitor.call('POST', `/api/employees/${params.id}/rehire`, rehire);
      return [{ params }];
    },
    'DELETE /api/employment-terms/:id': async (visitor) => [{ params: await first(visitor, plannedTerms) }],
    'DELETE /_keelson/views/:id': async (visitor) => [
      { params: await first(visitor, '/_keelson/views?resource=employees') },
    ],
  };
}
