import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { isEmail } from 'class-validator';
import {
  Clock,
  Command,
  type CommandInput,
  Contributes,
  serviceActor,
  SetupError,
  sql,
  UnitOfWork,
} from 'keelson/core';
import { Raw, Repository } from 'typeorm';
import { Placeholders } from './placeholders.js';
import { grantableRoles } from './roles.js';
import { leftOn } from './user-directory.js';
import { User } from './user.entity.js';

/** Makes the first admin, or recovers one: it needs the database, and no sign-in. */
@Contributes(Command)
@Injectable()
export class GrantCommand implements Command {
  readonly name = 'users grant';
  readonly summary = 'Give a role to a user, by name or e-mail address, and enable them';
  readonly args = ['user', 'role'];
  readonly flags = { 'all-offices': { type: 'boolean' } } as const;

  constructor(
    @InjectRepository(User) private readonly users: Repository<User>,
    private readonly placeholders: Placeholders,
    private readonly clock: Clock,
    private readonly unit: UnitOfWork,
  ) {}

  async run({ args: [who = '', role = ''], flags, print }: CommandInput): Promise<void> {
    if (!grantableRoles.includes(role))
      throw new SetupError(
        `"${role}" cannot be granted. Choose one of: ${grantableRoles.join(', ')}. ` +
          'The roles employee and manager follow from the employee record.',
      );
    const call = { actor: serviceActor('command', 'command'), facts: { action: 'grant' } };
    const user = await this.unit.run(call, async () => {
      await this.placeholders.lock();
      const found = (await this.find(who)) ?? this.expect(who);
      const roles = [...new Set([...found.roles, role])];
      const ignoredEndDate = await this.pastEndDate(found);
      const offices = flags['all-offices'] ? [] : (found.offices ?? []);
      return this.users.save(this.users.merge(found, { roles, offices, disabled: false, ignoredEndDate }));
    });
    print(`${user.name} has the role ${role}.`);
    if (user.offices.length > 0)
      print('They are limited to some offices, and so cannot manage users. To lift that, add --all-offices.');
    if (user.unmatched && !user.subject)
      print(`It applies to whoever first signs in with the verified address ${user.email}.`);
    if (user.ignoredEndDate)
      print(
        `Their employment ended on ${user.ignoredEndDate}. They can sign in all the same, until they are disabled ` +
          'or that date changes. If it is wrong, ask HR to correct it.',
      );
  }

  private async pastEndDate({ employeeId }: User): Promise<string | null> {
    const [left] = await this.unit.query<{ date: string | null }>(sql`
      SELECT ${leftOn(sql`employee`, sql`office`, this.clock.now())} AS date
      FROM employee JOIN office ON office.id = employee.office_id WHERE employee.id = ${employeeId}`);
    return left?.date ?? null;
  }

  private async find(who: string): Promise<User | undefined> {
    const email = Raw((column) => `lower(${column} COLLATE "C") = lower(:who COLLATE "C")`, { who });
    const lock = { mode: 'pessimistic_write' } as const;
    const byEmail = await this.users.find({ where: { email }, lock });
    const [owner, another] = byEmail.filter(({ subject }) => subject !== null);
    if (owner && !another) {
      for (const user of byEmail)
        if (user !== owner && !user.disabled) await this.placeholders.merge(user, owner);
      return owner;
    }
    if (byEmail.length > 1)
      throw new SetupError(`Several users have that address: ${byEmail.map(({ name }) => name).join(', ')}.`);
    return byEmail[0] ?? (await this.users.findOne({ where: { name: who }, lock })) ?? undefined;
  }

  private expect(email: string): User {
    if (!isEmail(email))
      throw new SetupError(
        `There is no user "${email}". Name someone who has not signed in yet by e-mail address.`,
      );
    return this.users.create({ name: email, displayName: email, email, roles: [], unmatched: 'no_employee' });
  }
}
