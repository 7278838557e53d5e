import { Controller, Get } from '@nestjs/common';
import { Describe, Permission, ReadLog, sql, UnitOfWork } from 'keelson/core';
import { MANAGE_LEAVE } from '../leave/permissions.js';
import { type DuplicatesJson, duplicatesSchema } from './api.js';
import { inReach } from './reach.js';
import { identifiers } from './unique-identifiers.js';

const MOST_GROUPS = 200;

@Controller('api/employee-duplicates')
export class DuplicatesController {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly readLog: ReadLog,
  ) {}

  @Get()
  @Permission(MANAGE_LEAVE)
  @Describe('Employees who share a staff number or a work e-mail, whatever its case', duplicatesSchema)
  async list(): Promise<DuplicatesJson> {
    const groups = Object.entries(identifiers).map(([field, { column, folded }]) => {
      const value = sql.raw(folded(column));
      return sql`
        SELECT ${field}::text AS field, ${value} COLLATE "default" AS value,
          json_agg(json_build_object('id', id, 'label', name) ORDER BY name) AS employees
        FROM person WHERE ${value} IN (SELECT ${value} FROM person GROUP BY 1 HAVING count(*) > 1)
        GROUP BY ${value}`;
    });
    const items = await this.unit.query<DuplicatesJson['items'][number]>(sql`
      WITH person AS NOT MATERIALIZED (SELECT * FROM employee WHERE ${inReach(sql`employee.id`, this.unit.actor)})
      ${sql.join(groups, ' UNION ALL ')} ORDER BY 1, 2 LIMIT ${MOST_GROUPS}`);
    this.readLog.note(
      'Employee',
      items.flatMap(({ employees }) => employees.map(({ id }) => id)),
    );
    return { items };
  }
}
