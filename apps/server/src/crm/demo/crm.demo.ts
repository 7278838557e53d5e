import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  type Actor,
  actorOf,
  Clock,
  Contributes,
  Directory,
  Masked,
  Money,
  sql,
  UnitOfWork,
} from 'keelson/core';
import { Workflows } from 'keelson/workflow';
import { DataSource } from 'typeorm';
import { DemoPart } from '../../demo/demo.js';
import { Activity } from '../activities/activity.entity.js';
import { Company } from '../company.entity.js';
import { Contact } from '../contact.entity.js';
import { Deal } from '../deals/deal.entity.js';
import { DealLine } from '../deals/deal-line.entity.js';
import { dealFlow } from '../deals/deal.workflow.js';
import { discounted } from '../deals/discount.js';
import { Tag } from '../tags/tag.entity.js';
import { accounts, type DemoAccount } from './accounts.js';

const DAY_MS = 86_400_000;
const countries = {
  Germany: { currency: 'EUR', revenuePerHead: 140_000, phone: '+49 30 23125' },
  Türkiye: { currency: 'TRY', revenuePerHead: 2_600_000, phone: '+90 555 000 0' },
};

const tagged = {
  'Key account': sql`headcount >= 400`,
  Customer: sql`customer_since IS NOT NULL`,
  'Trade fair 2026': sql`country = 'Germany' AND headcount < 500`,
};

@Injectable()
@Contributes(DemoPart)
export class CrmDemo implements DemoPart {
  readonly order = 40;

  constructor(
    private readonly dataSource: DataSource,
    private readonly unit: UnitOfWork,
    private readonly clock: Clock,
    private readonly directory: Directory,
    private readonly workflows: Workflows,
  ) {}

  async load(): Promise<void> {
    await this.dataSource.manager.insert(
      Tag,
      Object.keys(tagged).map((name) => ({ name })),
    );
    for (const [number, account] of accounts.entries()) await this.loadAccount(account, number);
    for (const [name, where] of Object.entries(tagged)) {
      await this.unit.query(sql`
        INSERT INTO company_tag (company_id, tag_id)
        SELECT company.id, tag.id FROM company, tag WHERE tag.name = ${name} AND ${where}`);
    }
  }

  private async loadAccount(account: DemoAccount, number: number): Promise<void> {
    const { manager } = this.dataSource;
    const { country, contacts, deal, lines = [], activities = [] } = account;
    const [name, industry, city, postalCode, headcount] = account.company;
    const { currency, revenuePerHead, phone } = countries[country];
    const ownerId = (await this.actor(account.owner)).id;
    const [companyId, contactId, dealId] = [randomUUID(), randomUUID(), randomUUID()];

    const revenue = Money.of(String(headcount * revenuePerHead), currency);
    await manager.insert(Company, {
      id: companyId,
      name,
      industry,
      city,
      country,
      postalCode,
      headcount,
      revenue,
    });
    await manager.insert(
      Contact,
      contacts.map((person, index) => ({
        id: index === 0 ? contactId : randomUUID(),
        name: person,
        companyId,
        ownerId,
        email: Masked.of(`${plain(person)}@${plain(name).split('.')[0]}.example`),
        phone: Masked.of(`${phone}${100 + number * 10 + index}`),
      })),
    );
    if (!deal) return;

    const [title, price, discount, closeInDays, ...moves] = deal;
    const amount = Money.of(price, currency);
    const closeDate = this.dateIn(closeInDays);
    const links = { companyId, contactId, ownerId };
    await manager.insert(Deal, {
      ...links,
      id: dealId,
      title,
      amount,
      discount,
      netAmount: discounted(amount, discount),
      closeDate,
    });
    for (const [position, [description, quantity, unitPrice]] of lines.entries())
      await manager.insert(DealLine, {
        dealId,
        position,
        description,
        quantity,
        unitPrice: Money.of(unitPrice, currency),
      });
    for (const [by, transition, comment] of moves) {
      await this.unit.actingAs(await this.actor(by), () =>
        this.workflows.take(dealFlow, dealId, transition, { comment }),
      );
    }
    // Closing a deal dates it today.
    if (closeInDays < 0) await manager.update(Deal, dealId, { closeDate });
    if (moves.at(-1)?.[1] === 'win') await manager.update(Company, companyId, { customerSince: closeDate });
    for (const [kind, days, subject, details] of activities) {
      const dueDate = kind === 'task' ? this.dateIn(days) : null;
      const createdAt = this.instantIn(kind === 'task' ? days - 3 : days);
      await manager.insert(Activity, { ...links, dealId, kind, subject, details, dueDate, createdAt });
    }
  }

  private async actor(name: string): Promise<Actor> {
    const user = await this.directory.byName(name);
    if (!user) throw new Error(`The demo has no user "${name}".`);
    return actorOf(user, 'system');
  }

  private instantIn(days: number): Date {
    return new Date(this.clock.now().getTime() + days * DAY_MS);
  }

  private dateIn(days: number): string {
    return this.instantIn(days).toISOString().slice(0, 10);
  }
}

/** `Şebnem Çağlar` gives `sebnem.caglar`. */
function plain(name: string): string {
  const letters = name
    .normalize('NFD')
    .replaceAll('ı', 'i')
    .replace(/[^A-Za-z ]/g, '');
  return letters.replaceAll(' ', '.').toLowerCase();
}
