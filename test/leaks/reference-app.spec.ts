import { JsonLogger } from 'keelson/operations';
import { compareTwins, drainQueue, sweepForMarkers } from 'keelson/testing';
import { symbols } from 'pino';
import { useApp } from '../support/app.js';
import { itOnServer } from '../support/on-server.js';
import { fillEmptyResources, requests } from './sweep-requests.js';
import { bearerUser, browserUser } from './users.js';

const app = useApp({ env: { KEELSON_MCP: 'write' } });
const REVEAL = 'POST /_keelson/reveal';

const browser = browserUser.bind(null, app);
const bearer = bearerUser.bind(null, app);

beforeAll(async () => {
  await fillEmptyResources(app);
  // Nobody works at their office, so every marker is outside their limit.
  await app.sql(`INSERT INTO app_user (name, display_name, roles, offices)
    VALUES ('hr-elsewhere', 'HR elsewhere', '{hr,admin,privacy}', ARRAY[gen_random_uuid()])`);
});

/** People can reveal their own values, and the demo's manager the raise that he has proposed. */
const exceptPeople = async (): Promise<string[]> =>
  (
    await app.sql(`SELECT employee_id AS id FROM app_user WHERE name IN ('employee', 'manager', 'clerk', 'admin')
      UNION SELECT employee_id FROM change_request WHERE reason = 'proposal'`)
  ).map(({ id }) => id);

// Thousands of calls, which take the embedded database many minutes.
itOnServer(
  'gives the same answers whatever the hidden values are',
  async () => {
    const users = [bearer('clerk'), browser('admin'), browser('manager')];
    expect(
      (await compareTwins(app.nest, { users, exceptPeople: await exceptPeople() })).compared,
    ).toBeGreaterThan(300);
  },
  1_200_000,
);

itOnServer(
  'lets no marker out through any route, log line or table',
  async () => {
    const users = [
      ...['employee', 'manager', 'clerk', 'admin'].map((name) => browser(name)),
      bearer('clerk'),
      bearer('hr', 'agent'),
      bearer('hr-elsewhere'),
      // These can reveal some values, and open routes that are closed to the others.
      browser('hr', REVEAL, 'GET /api/payroll/handover/file'),
      browser('sales-lead', REVEAL),
      browser('privacy', 'GET /_keelson/privacy/:resource/:id/export'),
    ];
    const log: string[] = [];
    Object.assign(app.nest.get(JsonLogger).lines, {
      [symbols.streamSym]: { write: (line) => log.push(line) },
      level: 'debug',
    });
    const { calls } = await sweepForMarkers(app.nest, {
      users,
      exceptPeople: await exceptPeople(),
      requests: requests(app),
      skip: [
        // They answer with a redirect or a 405.
        ...['GET /_keelson/sign-in', 'GET /_keelson/oidc/callback', 'GET /_keelson/mcp'],
        // They need a provider or a passkey, and the demo sign-in has neither.
        'POST /_keelson/oidc/backchannel-logout',
        ...[
          'POST /_keelson/passkeys',
          'POST /_keelson/passkeys/challenge',
          'POST /_keelson/passkeys/confirm',
        ],
        'DELETE /_keelson/passkeys/:id',
        // Shutdowns have no action on a selection, and employees none on one record.
        ...['POST /api/shutdowns/actions/:action', 'POST /api/employees/:id/actions/:action'],
      ],
      logs: () => log.join(''),
      afterCalls: () => drainQueue(app.nest),
      last: ['POST /_keelson/privacy/:resource/:id/erase'],
    });
    expect(Math.min(calls, log.length)).toBeGreaterThan(1000);
  },
  1_200_000,
);
