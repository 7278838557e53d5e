import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Routes } from '../../libs/core/src/internal.js';
import { ActionDescriber } from '../../libs/resources/src/actions/action-describer.js';
import { useApp } from '../support/app.js';
import { root } from '../support/processes.js';
import { requestAndApprove } from './leave-flow.js';

const app = useApp({ env: { KEELSON_MCP: 'write' } });
const run = (tool: string, ...args: string[]) =>
  promisify(execFile)(process.execPath, [join('node_modules', tool), ...args], { cwd: root }).catch(
    (error) => {
      throw new Error(error.stdout + error.stderr);
    },
  );
let document;
const operations = () => Object.values(document.paths).flatMap(Object.values);

beforeAll(async () => {
  ({ body: document } = await (await app.as('employee')).get('/_keelson/openapi.json').expect(200));
});

it('describes every route once, with a summary and a name of its own', () => {
  // The two routes that serve a resource's actions are described once for each action.
  const routes = app.nest.get(Routes).all.flatMap((route) => app.nest.get(ActionDescriber).spellOut(route));
  expect(operations()).toHaveLength(routes.length);
  expect(new Set(operations().map(({ operationId }) => operationId)).size).toBe(operations().length);
  expect(
    operations()
      .filter(({ summary }) => !summary)
      .map(({ operationId }) => operationId),
  ).toEqual([]);
});

it('shows masks, permissions and problems', () => {
  expect(document.components.schemas.Employee.properties.salary).toMatchObject({
    anyOf: [{ type: 'object' }, { const: '••••' }, { type: 'null' }],
    'x-keelson-mask': { style: 'full', permission: 'employee.salary.unmask' },
  });
  const { patch } = document.paths['/api/cases/{id}'];
  expect(patch['x-keelson-permissions']).toEqual(['case.update']);
  expect(Object.keys(patch.responses)).toEqual([
    '200',
    '202',
    '401',
    '403',
    '404',
    '409',
    '422',
    '428',
    'default',
  ]);
});

it('gives a generated client that completes the leave flow', async () => {
  const folder = join(root, '.cache/openapi');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'openapi.json'), JSON.stringify(document));
  await run(
    'openapi-typescript/bin/cli.js',
    join(folder, 'openapi.json'),
    '--output',
    join(folder, 'schema.d.ts'),
  );
  await run(
    '@typescript/native/bin/tsc',
    '--ignoreConfig',
    '--noEmit',
    '--strict',
    '--skipLibCheck',
    '--module',
    'nodenext',
    'test/openapi/leave-flow.ts',
  );

  const tokenOf = async (user: string) =>
    (await (await app.as(user)).post('/_keelson/tokens').send({ name: 'client' })).body.token;
  const outcome = await requestAndApprove(app.url, {
    employee: await tokenOf('employee'),
    manager: await tokenOf('manager'),
  });
  expect(outcome).toEqual({
    state: 'approved',
    days: 2,
    by: 'Elif Yılmaz',
    again: 409,
    missing: ['startDate'],
  });
});

it('describes a field that an admin adds after it was first asked for', async () => {
  const admin = await app.as('admin');
  await admin
    .post('/_keelson/custom-fields')
    .send({ resource: 'employees', name: 'locker', label: 'Locker', type: 'text' })
    .expect(201);
  const { body } = await admin.get('/_keelson/openapi.json').expect(200);
  expect(body.components.schemas.Employee.properties.custom.properties.locker).toMatchObject({
    title: 'Locker',
  });
});
