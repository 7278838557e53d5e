import { migrationSql } from 'keelson/database';
import { workflowMigration } from 'keelson/workflow';

const { up, down } = await migrationSql(workflowMigration);
console.log(
  ['-- up', ...up.map((each) => `${each};`), '-- down', ...down.map((each) => `${each};`)].join('\n'),
);
