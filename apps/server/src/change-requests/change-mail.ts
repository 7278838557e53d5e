import {
  type Change,
  Directory,
  type RecordRules,
  Records,
  Resources,
  RulesFor,
  sql,
  Translator,
  UnitOfWork,
} from 'keelson/core';
import { Mailer } from 'keelson/notifications';
import { AfterTransition, type Move } from 'keelson/workflow';
import { Links } from '../leave/links.js';
import { Employee } from '../people/employee.entity.js';
import { changeFlow } from './change-flow.js';

interface Letter {
  /** `change_request.mail.<key>` is its subject, and with `.text` its text. */
  readonly key: string;
  readonly path: string;
  readonly employeeId: string;
  readonly locale?: string;
  readonly params?: Record<string, string>;
}

/** Announces a new IBAN, so that its owner notices one that is not theirs, and tells requesters of decisions. */
@RulesFor(Employee)
export class ChangeMail implements RecordRules<Employee> {
  constructor(
    private readonly unit: UnitOfWork,
    private readonly records: Records,
    private readonly resources: Resources,
    private readonly directory: Directory,
    private readonly mailer: Mailer,
    private readonly translator: Translator,
    private readonly links: Links,
  ) {}

  @AfterTransition(changeFlow, 'submit')
  async announceRequest({ record: { employeeId, iban } }: Move<typeof changeFlow>): Promise<void> {
    if (!iban) return;
    const { entity } = await this.records.load(this.resources.of(Employee), employeeId);
    await this.announce('iban_requested', [[entity, { ...entity, iban }]]);
  }

  /** A file that fills in IBANs for the first time is part of setting up, and tells nobody anything new. */
  async saved(changes: readonly Change<Employee>[]): Promise<void> {
    const changed = changes.filter(
      ({ before, values, row }) => before && values.iban && (before.iban ?? row === undefined),
    );
    await this.announce(
      'iban_changed',
      changed.map(({ before, after }) => [before!, after]),
    );
  }

  @AfterTransition(changeFlow, 'approve', 'reject')
  async tellRequester({
    record: { id, employeeId, requestedById },
    to,
  }: Move<typeof changeFlow>): Promise<void> {
    const { email, locale } = (await this.directory.byId(requestedById)) ?? {};
    if (email) await this.send(email, { key: to, path: `/r/change-requests/${id}`, employeeId, locale });
  }

  /** The former addresses get it too, since the same save may have replaced them. */
  private async announce(key: string, people: readonly [before: Employee, after: Employee][]): Promise<void> {
    if (people.length === 0) return;
    const users = await this.unit.query<{ id: string; locale: string }>(sql`
      SELECT employee_id AS id, locale FROM app_user
      WHERE employee_id = ANY(${people.map(([{ id }]) => id)}) AND locale IS NOT NULL`);
    const locales = new Map(users.map(({ id, locale }) => [id, locale]));
    for (const states of people) {
      const [, { id, iban }] = states;
      const addresses = states.flatMap(({ email, privateEmail }) => [email, privateEmail?.unmask()]);
      const letter = {
        key,
        path: '/profile',
        employeeId: id,
        locale: locales.get(id),
        params: { mask: String(iban) },
      };
      for (const address of new Set(addresses)) if (address) await this.send(address, letter);
    }
  }

  private async send(to: string, { key, path, employeeId, locale, params }: Letter): Promise<void> {
    const say = (name: string): string =>
      this.translator.translate(
        locale ?? this.translator.defaultLocale,
        `change_request.mail.${name}`,
        params,
      );
    await this.mailer.send({
      to,
      subject: say(key),
      text: `${say(`${key}.text`)}\n\n${this.links.to(path)}\n`,
      about: [{ model: 'Employee', id: employeeId }],
    });
  }
}
