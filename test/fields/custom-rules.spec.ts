import { Audited, can, CustomFields, Field } from 'keelson/core';
import { CustomFieldsModule, ResourcesModule } from 'keelson/resources';
import { Column, DataSource, Entity, PrimaryGeneratedColumn, VersionColumn } from 'typeorm';
import { bytesOf } from '../import/uploads.js';
import { useFixtureApp } from '../support/fixture-app.js';

@Entity()
@Audited()
class Tenant {
  @PrimaryGeneratedColumn() id: number;
  @VersionColumn() version: number;
  @Field() @Column('text') name: string;
  @CustomFields() custom: object;
}

const editing = ['tenant.read', 'tenant.create', 'tenant.update', 'tenant.export', 'audit.read'];
const app = useFixtureApp({
  users: { owner: [...editing, 'tenant.inside', 'custom_field.manage'], porter: editing },
  imports: [
    CustomFieldsModule.forRoot(),
    ResourcesModule.forFeature({
      entity: Tenant,
      path: 'tenants',
      visible: { custom: { when: (_row, actor) => can(actor, 'tenant.inside') } },
    }),
  ],
});

let id: number, field: number;
const customOf = async (user: string) =>
  (await app.as(user).get(`/api/tenants/${id}`).expect(200)).body.custom;
const trailOf = async (user: string) =>
  (await app.as(user).get('/_keelson/audit?filter[model]=Tenant').expect(200)).text;

beforeAll(async () => {
  const owner = app.as('owner');
  const definition = { resource: 'tenants', name: 'debt', label: 'Debt {code}', type: 'text' };
  field = (await owner.post('/_keelson/custom-fields').send(definition).expect(201)).body.id;
  id = (
    await owner
      .post('/api/tenants')
      .send({ name: 'Ada', custom: { debt: 'zqdebt' } })
      .expect(201)
  ).body.id;
});

it('keeps added values when a repository saves the record', async () => {
  const tenants = app.nest.get(DataSource).getRepository(Tenant);
  await tenants.save(Object.assign(await tenants.findOneByOrFail({ id }), { name: 'Ada L.' }));
  expect(await customOf('owner')).toEqual({ debt: 'zqdebt' });
});

it('hides all added fields by one rule, on every path, archived ones too', async () => {
  const porter = app.as('porter');
  expect(await customOf('porter')).toEqual({ debt: null });
  for (const query of ['q=zqdebt', 'filter[custom.debt]=zqdebt'])
    expect((await porter.get(`/api/tenants?${query}`).expect(200)).body.items).toEqual([]);
  expect(String(await bytesOf(porter.get('/api/tenants/export?format=csv')))).not.toContain('zqdebt');
  const { version } = (await porter.get(`/api/tenants/${id}`)).body;
  await porter
    .patch(`/api/tenants/${id}`)
    .send({ version, custom: { debt: null } })
    .expect(200);
  expect(await customOf('owner')).toEqual({ debt: 'zqdebt' });

  await app
    .as('owner')
    .patch(`/_keelson/custom-fields/${field}`)
    .send({ version: 1, archived: true })
    .expect(200);
  expect(await trailOf('owner')).toContain('zqdebt');
  expect(await trailOf('porter')).not.toContain('zqdebt');
});
