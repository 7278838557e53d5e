import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { UnitOfWork } from 'keelson/core';
import { Credentials } from 'keelson/session';
import { QueryFailedError, Repository } from 'typeorm';
import { User } from './user.entity.js';

const FOREIGN_KEY_VIOLATION = '23503';

/** A placeholder is a user whom `keelson users grant` made for an address, and as whom nobody has signed in. */
@Injectable()
export class Placeholders {
  constructor(
    @InjectRepository(User) private readonly users: Repository<User>,
    private readonly credentials: Credentials,
    private readonly unit: UnitOfWork,
  ) {}

  /** Makes other sign-ins and grants wait until this transaction ends. */
  async lock(): Promise<void> {
    await this.unit.query("SELECT pg_advisory_xact_lock(hashtext('app_user.link'))");
  }

  /** Moves the roles, offices and employee of a placeholder or a second user to the person's own user, and updates `owner`. */
  async merge(other: User, owner: User): Promise<void> {
    await this.remove(other);
    const { employeeId } = other;
    const changes: Partial<User> = {
      roles: [...new Set([...owner.roles, ...(other.disabled ? [] : other.roles)])],
      // The roles must not arrive without their limit.
      offices: owner.offices.length > 0 || other.disabled ? owner.offices : other.offices,
      ...(employeeId && !owner.employeeId && { employeeId, unmatched: null }),
    };
    await this.users.update(owner.id, changes);
    Object.assign(owner, changes);
  }

  /** A user whom the trail may name, or who owns records, stays and is disabled. */
  private async remove({ id, subject }: User): Promise<void> {
    await this.credentials.erase(id);
    if (subject !== null) return this.retire(id);
    try {
      await this.unit.savepoint(() => this.users.delete(id));
    } catch (error) {
      if (!(error instanceof QueryFailedError && 'code' in error && error.code === FOREIGN_KEY_VIOLATION))
        throw error;
      await this.retire(id);
    }
  }

  private async retire(id: string): Promise<void> {
    const unlinked = { issuer: null, subject: null, email: null, employeeId: null, unmatched: null };
    await this.users.update(id, { ...unlinked, roles: [], providerRoles: [], disabled: true });
  }
}
