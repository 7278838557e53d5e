import { Controller, Get, Module } from '@nestjs/common';
import { AgentsOnly, CurrentActor, Directory, SignedIn } from 'keelson/core';
import { SessionModule } from 'keelson/session';
import request from 'supertest';
import { FixtureApp, useFixtureApp } from '../support/fixture-app.js';

const ada = { id: '7', name: 'ada', displayName: 'Ada', permissions: new Set<string>() };
const directory = {
  byId: async (id) => (id === ada.id ? ada : undefined),
  byName: async (name) => (name === ada.name ? ada : undefined),
};

@Module({ providers: [{ provide: Directory, useValue: directory }] })
class OwnUsersModule {}

@Controller('tools')
class ToolsController {
  @Get()
  @SignedIn()
  @AgentsOnly()
  via(@CurrentActor() { via }) {
    return { via };
  }
}

const apiKeys = {
  authenticate(this: any, { headers }) {
    if (headers['x-api-key'] === 'the key of ada') this.success({ issuer: 'keys', subject: 'ada' });
    else this.fail();
  },
};

describe('an app with its own users and its own passport strategy', () => {
  const app = useFixtureApp({
    keelson: { actor: undefined },
    imports: [
      OwnUsersModule,
      SessionModule.forRoot({ dev: {}, strategies: [{ strategy: apiKeys, via: 'bearer' }] }),
    ],
    controllers: [ToolsController],
  });
  const client = () => request.agent(app.nest.getHttpServer());

  it('knows whom the strategy names, and nobody else', async () => {
    const { body } = await client().get('/_keelson/me').set('x-api-key', 'the key of ada');
    expect(body).toMatchObject({ id: '7', via: 'bearer' });
    await client().get('/_keelson/me').set('x-api-key', 'a guess').expect(401);
  });

  it('opens a route for agents to agent tokens only', async () => {
    const browser = client();
    await browser.post('/_keelson/dev/sign-in').send({ user: 'ada' }).expect(200);
    const withToken = async (kind) => {
      const { body } = await browser.post('/_keelson/tokens').send({ name: kind, kind });
      return client().get('/tools').auth(body.token, { type: 'bearer' });
    };
    expect((await withToken('agent')).body).toEqual({ via: 'agent' });
    expect((await withToken('personal')).body.code).toBe('agents_only');
    await browser.get('/tools').expect(403);
  });
});

it('does not boot without a directory', async () => {
  const app = new FixtureApp();
  await expect(app.start({ imports: [SessionModule.forRoot()] })).rejects.toThrow(/Provide Directory/);
  await app.stop();
});
