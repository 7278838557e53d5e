import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import request from 'supertest';
import { type TestApp, useApp } from '../support/app.js';

const clients: Client[] = [];
afterEach(() => Promise.all(clients.splice(0).map((client) => client.close())));

async function tokenOf(app: TestApp, user: string, kind = 'agent'): Promise<string> {
  return (await (await app.as(user)).post('/_keelson/tokens').send({ name: 'assistant', kind }).expect(201))
    .body.token;
}

async function connect(app: TestApp, user: string) {
  const client = new Client({ name: 'test', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${await tokenOf(app, user)}` } };
  await client.connect(
    new StreamableHTTPClientTransport(new URL(`${app.url}/_keelson/mcp`), { requestInit }),
  );
  clients.push(client);
  return {
    tools: async () => (await client.listTools()).tools.map(({ name }) => name),
    call: async (name: string, input = {}) =>
      JSON.parse((await client.callTool({ name, arguments: input })).content[0].text),
  };
}

describe('by default', () => {
  const app = useApp();

  it('is off', async () => {
    await request(app.url)
      .post('/_keelson/mcp')
      .auth(await tokenOf(app, 'hr'), { type: 'bearer' })
      .send({})
      .expect(404);
  });
});

describe('with reading allowed', () => {
  const app = useApp({ env: { KEELSON_MCP: 'read' } });

  it('takes agent tokens only, which every other route refuses', async () => {
    await request(app.url).post('/_keelson/mcp').send({}).expect(401);
    await (await app.bearer('hr')).post('/_keelson/mcp').send({}).expect(403);
    await (await app.as('hr')).post('/_keelson/mcp').send({}).expect(403);
    await request(app.url)
      .get('/api/employees')
      .auth(await tokenOf(app, 'hr'), { type: 'bearer' })
      .expect(403);
  });

  it('offers no tool that writes, needs a reason or is closed to the user', async () => {
    const agent = await connect(app, 'hr');
    const tools = await agent.tools();
    expect(tools).toEqual(expect.arrayContaining(['list_employees', 'get_employees', 'list_leave_requests']));
    expect(tools.filter((name) => /^(save|transition)_|cases|deals/.test(name))).toEqual([]);
    expect((await agent.call('list_cases')).code).toBe('browser_only');
    expect((await agent.call('list_deals')).code).toBe('forbidden');
    expect((await agent.call('save_employees', { values: {} })).code).toBe('not_found');
  });

  it('gives masks even to the agent of someone who may reveal, and logs the read as the agent’s', async () => {
    const filter = { staffNumber: { eq: '1001' }, nationalId: { contains: 'nothing' } };
    const page = await (await connect(app, 'hr')).call('list_employees', { filter });
    expect(page).toMatchObject({
      items: [{ nationalId: '•••• 8901', salary: '••••' }],
      ignored: ['nationalId'],
    });
    const { body } = await (
      await app.as('privacy')
    ).get('/_keelson/audit?filter[user][eq]=hr&filter[kind][eq]=read');
    expect(body.items[0]).toMatchObject({
      viaAgent: true,
      action: 'list_employees',
      reads: expect.arrayContaining([{ model: 'Employee', id: page.items[0].id }]),
    });
  });

  it('logs a call that shows nobody', async () => {
    await (await connect(app, 'clerk')).call('list_offices');
    const { body } = await (await app.as('privacy')).get('/_keelson/audit?filter[user][eq]=clerk');
    expect(body.items[0]).toMatchObject({ viaAgent: true, action: 'list_offices', ok: true });
  });

  it('keeps to its user’s scope', async () => {
    const agent = await connect(app, 'employee');
    expect((await agent.call('list_employees')).items).toHaveLength(1);
    expect((await agent.call('get_employees', { id: await app.employeeId(1003) })).code).toBe('not_found');
  });
});

describe('with writing allowed', () => {
  const app = useApp({ env: { KEELSON_MCP: 'write' } });

  it('saves through the validator, and cannot overwrite a masked value', async () => {
    const agent = await connect(app, 'hr');
    const { id, version } = await agent.call('get_employees', { id: await app.employeeId(1012) });
    expect(
      (await agent.call('save_employees', { id, version, values: { hireDate: '2027-02-31' } })).errors,
    ).toMatchObject([{ field: 'hireDate' }]);
    expect((await agent.call('save_employees', { id, version, values: { nationalId: '1' } })).code).toBe(
      'masked_overwrite',
    );
    expect(
      await agent.call('save_employees', { id, version, values: { jobTitle: 'Architect' } }),
    ).toMatchObject({ version: version + 1 });

    const { body } = await (
      await app.as('privacy')
    ).get(`/_keelson/audit?filter[record][eq]=${id}&filter[user][eq]=hr`);
    const saves = body.items
      .filter(({ action }) => action === 'save_employees')
      .filter(({ kind }) => kind !== 'read');
    expect(saves.map(({ ok, viaAgent }) => [ok, viaAgent])).toEqual([
      [true, true],
      [false, true],
      [false, true],
    ]);
  });

  it('takes transitions as its user, who cannot approve their own leave', async () => {
    const agent = await connect(app, 'hr');
    const draft = await agent.call('save_leave_requests', {
      values: { type: 'unpaid', startDate: '2028-06-13', endDate: '2028-06-13' },
    });
    const { id, version, state } = await agent.call('transition_leave_requests', {
      id: draft.id,
      version: draft.version,
      name: 'submit',
    });
    expect(state).toBe('submitted');
    expect((await agent.call('transition_leave_requests', { id, version, name: 'approve' })).status).toBe(
      403,
    );
  });

  it('cannot pass re-authentication', async () => {
    const agent = await connect(app, 'admin');
    const [user] = (await agent.call('list_users', { filter: { name: { eq: 'clerk' } } })).items;
    expect(
      (await agent.call('save_users', { id: user.id, version: user.version, values: { roles: ['hr'] } }))
        .code,
    ).toBe('reauth_required');
  });
});
