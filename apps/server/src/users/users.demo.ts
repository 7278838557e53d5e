import { Injectable } from '@nestjs/common';
import { Contributes, sql, UnitOfWork } from 'keelson/core';
import { DemoPart } from '../demo/demo.js';
import { demoUsers } from './demo-users.js';

@Contributes(DemoPart)
@Injectable()
export class UsersDemo implements DemoPart {
  readonly order = 20;

  constructor(private readonly unit: UnitOfWork) {}

  async load(): Promise<void> {
    for (const { name, staffNumber, roles, offices = [] } of demoUsers)
      await this.unit.query(sql`
        INSERT INTO app_user (name, roles, offices, employee_id, display_name, email)
        SELECT ${name}, ${roles}, ARRAY(SELECT id FROM office WHERE name = ANY(${offices})), id, name, email
        FROM employee WHERE staff_number = ${staffNumber}`);
  }
}
