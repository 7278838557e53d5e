import { DataSource } from 'typeorm';
import { useApp } from '../support/app.js';

const app = useApp();

it('has migrations that build exactly the schema that the entities describe', async () => {
  const { upQueries } = await app.nest.get(DataSource).driver.createSchemaBuilder().log();
  expect(upQueries.map(({ query }) => query)).toEqual([]);
});
