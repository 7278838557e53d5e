import { Injectable } from '@nestjs/common';
import { Problem } from 'keelson/core';
import { LeaveTypes } from '../leave/policies/leave-types.js';
import { isEmployedSince, withChanges } from './facts/facts.js';
import { HandoverStore } from './handover-store.js';
import { type Line, personIn } from './lines/line.js';
import { linesOf, payLine } from './lines/lines-of.js';
import { type MonthState, OfficeMonths } from './office-months.js';
import { PayrollPeople } from './payroll-people.js';

export type NamedLine = Line & Required<Pick<Line, 'employee' | 'staffNumber'>>;

/** A hand-over as the actor may see it, in the order of staff numbers. */
export interface Content {
  /** A `pay` line for each person who is employed in the month, and each person's other lines after it. */
  readonly lines: readonly NamedLine[];
  readonly withheld: number;
}

const numerically = new Intl.Collator('en', { numeric: true });

@Injectable()
export class Handovers {
  constructor(
    private readonly months: OfficeMonths,
    private readonly people: PayrollPeople,
    private readonly store: HandoverStore,
    private readonly types: LeaveTypes,
  ) {}

  async content(state: MonthState): Promise<Content> {
    const firstDay = `${state.month}-01`;
    const types = await this.types.byCode();
    const labelOf = (code?: string): string | undefined => {
      const type = types.get(code ?? '');
      return type ? this.types.name(type) : code;
    };
    const lines: NamedLine[] = [];
    let withheld = 0;
    for await (const batch of this.people.inBatches(state)) {
      for (const { id, isInReach, handedOver, update } of batch) {
        const before = withChanges(handedOver, update.known);
        const after = withChanges(before, update.changes);
        const own = [
          ...(isEmployedSince(after, firstDay) ? [payLine(after)] : []),
          ...linesOf(before, update.changes, firstDay),
        ];
        const [label, staffNumber] = personIn(after.get('person'));
        if (isInReach)
          lines.push(
            ...own.map((line) => ({
              ...line,
              typeLabel: labelOf(line.type),
              employee: { id, label },
              staffNumber,
            })),
          );
        else if (own.length > 0) withheld += 1;
      }
    }
    return { lines: lines.sort((a, b) => numerically.compare(a.staffNumber, b.staffNumber)), withheld };
  }

  /** Closing a month that is closed changes nothing. */
  async close(officeId: string, month: string): Promise<void> {
    const state = await this.months.locked(officeId, month);
    if (state.isClosed) return;
    if (state.notClosable) throw new Problem(409, state.notClosable, { month: state.nextToClose ?? month });
    const id = await this.store.add(state.officeId, month);
    for await (const batch of this.people.inBatches(state)) await this.store.addEntries(id, batch);
  }

  async reopen(officeId: string, month: string): Promise<void> {
    const state = await this.months.locked(officeId, month);
    if (!state.isClosed) return;
    if (!state.isReopenable) throw new Problem(409, 'month_handed_over');
    await this.store.delete(state.officeId, month);
  }
}
