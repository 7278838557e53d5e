import { Injectable } from '@nestjs/common';
import { Contributes, Eraser, type ErasureSubject, sql, UnitOfWork } from 'keelson/core';
import { Credentials } from 'keelson/session';
import { Employee } from '../people/employee.entity.js';

/** Blanks an erased employee's user, and deletes their sessions and tokens. The row stays: records point to it. */
@Contributes(Eraser)
@Injectable()
export class UserEraser implements Eraser {
  readonly name = 'user';

  constructor(
    private readonly unit: UnitOfWork,
    private readonly credentials: Credentials,
  ) {}

  async count(subject: ErasureSubject): Promise<number> {
    const id = await this.userOf(subject);
    return id ? 1 + (await this.credentials.count(id)) : 0;
  }

  async erase(subject: ErasureSubject): Promise<number> {
    const id = await this.userOf(subject);
    if (!id) return 0;
    await this.unit.query(sql`
      UPDATE app_user SET name = 'erased-' || id, display_name = '—', email = NULL, issuer = NULL, subject = NULL,
        locale = NULL, roles = '{}', provider_roles = '{}', disabled = true
      WHERE id = ${id}`);
    return 1 + (await this.credentials.erase(id));
  }

  private async userOf({ model, id }: ErasureSubject): Promise<string | undefined> {
    if (model !== Employee.name) return undefined;
    return (await this.unit.read<{ id: string }>(sql`SELECT id FROM app_user WHERE employee_id = ${id}`))[0]
      ?.id;
  }
}
