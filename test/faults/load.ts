import { setTimeout } from 'node:timers/promises';
import request from 'supertest';
import type { Deployment, Slot } from './deployment.js';
import { seeded } from './seeded.js';

export const ROWS_IN_A_FILE = 20;
/** A `trial` is an import that its client then undoes. */
export const KINDS = [
  'read',
  'reveal',
  'save',
  'import',
  'trial',
  'undo',
  'upload',
  'draft',
  'submit',
  'approve',
] as const;
const CLIENTS = 6;
const MOST_STEPS_A_CLIENT = 20_000;

/** One call, as its client saw it. */
export interface Attempt {
  kind: (typeof KINDS)[number];
  slot: Slot;
  /** The record's id, or an import's prefix. */
  subject?: string;
  value?: string;
  /** Not set while it is under way; 0 when the connection broke. */
  status?: number;
  requestId?: string;
}

export const acknowledged = ({ status }: Attempt) => status >= 200 && status < 300;

/** Clients that save, approve, reveal, upload, import and undo, and write down every answer. Each approval also queues mail. */
export class Load {
  readonly attempts: Attempt[] = [];
  employees: string[];
  private tokens: Record<string, string> = {};
  private running?: Promise<unknown>;
  private stopping = false;

  constructor(
    private readonly deployment: Deployment,
    private readonly seed: number,
  ) {}

  async start() {
    for (const user of ['hr', 'hr2']) {
      const browser = request.agent(urlOf(this.deployment.web[0]));
      await browser.post('/_keelson/dev/sign-in').send({ user });
      this.tokens[user] = (
        await browser.post('/_keelson/tokens').send({ name: 'load' }).expect(201)
      ).body.token;
    }
    const employees = await this.deployment.sql(
      `SELECT id FROM employee WHERE staff_number > '1011' AND end_date IS NULL ORDER BY staff_number LIMIT 4`,
    );
    this.employees = employees.map(({ id }) => id);
    this.running = Promise.all(Array.from({ length: CLIENTS }, (_, client) => this.work(client)));
  }

  async stop() {
    this.stopping = true;
    await this.running;
  }

  underWay(slot?: Slot) {
    return this.attempts.filter(
      (attempt) => attempt.status === undefined && (!slot || attempt.slot === slot),
    );
  }

  ask(path: string, method = 'get') {
    return request(urlOf(this.deployment.web[0]))[method](path).auth(this.tokens.hr, { type: 'bearer' });
  }

  private async work(client: number) {
    const pick = seeded(this.seed * 100 + client);
    for (let step = 0; step < MOST_STEPS_A_CLIENT && !this.stopping; step++) {
      const [id, mark] = [this.employees[pick(this.employees.length)], `f${client}x${step}x`];
      const steps = [
        () => this.save(client, id, mark),
        () => this.reveal(client, id),
        () => this.import(client, 'import', mark),
        () => this.importAndUndo(client, `u${mark}`),
        () => this.upload(client, id, mark),
        () => this.leave(client, id, pick),
      ];
      await steps[pick(steps.length)]();
      // Leaves the cores to the processes that are starting.
      await setTimeout(100 + pick(200));
    }
  }

  private async save(client: number, id: string, jobTitle: string) {
    const employee = await this.call(client, { kind: 'read', subject: id }, 'get', `/api/employees/${id}`);
    if (employee)
      await this.call(
        client,
        { kind: 'save', subject: id, value: jobTitle },
        'patch',
        `/api/employees/${id}`,
        // The notes are encrypted.
        { version: employee.version, jobTitle, notes: jobTitle },
      );
  }

  private reveal(client: number, id: string) {
    return this.call(client, { kind: 'reveal', subject: id }, 'post', '/_keelson/reveal', {
      resource: 'employees',
      id,
      field: 'iban',
    });
  }

  private upload(client: number, id: string, mark: string) {
    const path = `/api/employees/${id}/files/documents`;
    return this.call(client, { kind: 'upload', subject: id, value: `${mark}.pdf` }, 'post', path);
  }

  private async importAndUndo(client: number, prefix: string) {
    const result = await this.import(client, 'trial', prefix);
    if (result)
      await this.call(
        client,
        { kind: 'undo', subject: prefix },
        'post',
        `/_keelson/imports/${result.importId}/undo`,
        {},
      );
  }

  private import(client: number, kind: 'import' | 'trial', prefix: string) {
    const rows = Array.from(
      { length: ROWS_IN_A_FILE },
      (_, row) => `${prefix}${row},Starter ${prefix}${row},Berlin,2020-01-06,ID-${prefix}${row}`,
    );
    return this.call(client, { kind, subject: prefix }, 'post', '/api/employees/import', {
      csv: ['staffNumber,name,office,hireDate,nationalId', ...rows].join('\n'),
    });
  }

  /** A few people ask for far more annual leave than they have. Unpaid leave keeps mail coming once it is used up. */
  private async leave(client: number, employee: string, pick: (below: number) => number) {
    const isAnnual = pick(3) > 0;
    const start = Date.UTC(new Date().getFullYear() + 1, 0, 10 + pick(340));
    const [startDate, endDate] = [0, isAnnual ? 10 : 0].map((days) =>
      new Date(start + days * 86_400_000).toISOString().slice(0, 10),
    );
    const draft = await this.call(client, { kind: 'draft' }, 'post', '/api/leave-requests', {
      employee,
      type: isAnnual ? 'annual' : 'unpaid',
      startDate,
      endDate,
    });
    const take = (kind: 'submit' | 'approve') =>
      this.call(
        client,
        { kind, subject: draft.id },
        'post',
        `/api/leave-requests/${draft.id}/transitions/${kind}`,
        {},
      );
    if (draft && (await take('submit')) && isAnnual) await take('approve');
  }

  /** Answers the body of an acknowledged call. A client keeps to one process while that is in rotation. */
  private async call(
    client: number,
    what: Omit<Attempt, 'slot'>,
    method: string,
    path: string,
    body?: object,
  ) {
    const slots = this.deployment.web.filter(({ inRotation }) => inRotation);
    if (slots.length === 0) return undefined;
    const attempt: Attempt = { ...what, slot: slots[client % slots.length] };
    this.attempts.push(attempt);
    const token = this.tokens[what.kind === 'approve' ? 'hr2' : 'hr'];
    const sending = request(urlOf(attempt.slot))[method](path);
    if (what.kind === 'upload') sending.attach('file', contentOf(what.value), what.value);
    else sending.send(body);
    const answer = await sending.auth(token, { type: 'bearer' }).catch(() => undefined);
    Object.assign(attempt, { status: answer?.status ?? 0, requestId: answer?.headers['x-request-id'] });
    if (what.kind === 'draft') attempt.subject = answer?.body.id;
    return acknowledged(attempt) ? answer.body : undefined;
  }
}

export function contentOf(fileName: string) {
  return Buffer.from(`%PDF-${fileName.repeat(20_000)}`);
}

export function urlOf({ port }: Slot) {
  return `http://127.0.0.1:${port}`;
}
