import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Clock, Contributes, Masked, Money } from 'keelson/core';
import { DataSource } from 'typeorm';
import { DemoPart } from '../../demo/demo.js';
import { addDays, firstDayOf, yearOf } from '../../leave/days/dates.js';
import { Case } from '../case.entity.js';
import { Employee } from '../employee.entity.js';
import { Office } from '../office.entity.js';
import { type DemoPerson, roster } from './roster.js';
import { ZoneOffsets } from '../zones/zone-offsets.js';

@Injectable()
@Contributes(DemoPart)
export class PeopleDemo implements DemoPart {
  readonly order = 10;

  constructor(
    private readonly dataSource: DataSource,
    private readonly clock: Clock,
    private readonly zones: ZoneOffsets,
  ) {}

  async load(): Promise<void> {
    const { manager } = this.dataSource;
    const offices = { Berlin: randomUUID(), Istanbul: randomUUID() };
    await manager.insert(Office, [
      { id: offices.Berlin, name: 'Berlin', timeZone: 'Europe/Berlin' },
      { id: offices.Istanbul, name: 'Istanbul', timeZone: 'Europe/Istanbul' },
    ]);
    await this.zones.store();

    const ids = new Map<number | undefined, string>(
      roster.map(({ staffNumber }) => [staffNumber, randomUUID()]),
    );
    const year = Number(this.clock.today().slice(0, 4));
    // Early enough for most of a year of leave to be on record.
    const enteredOn = firstDayOf(yearOf(addDays(this.clock.today(), -240)));
    const employees = roster.map((person) => ({
      ...detailsOf(person, year),
      id: ids.get(person.staffNumber),
      officeId: offices[person.office],
      enteredOn,
      managerId: ids.get(person.manager) ?? null,
    }));
    await manager.insert(Employee, employees);

    await manager.insert(Case, [
      {
        employeeId: ids.get(1033),
        title: 'Request for a standing desk',
        details: 'Has a note from a doctor. The desk is on order.',
      },
      {
        employeeId: ids.get(1054),
        title: 'Grievance about shift planning',
        details: 'A meeting with the team lead is to be arranged.',
      },
    ]);
  }
}

/** Values that look real and differ from person to person, made from the staff number. */
function detailsOf(
  { staffNumber, name, office, department, jobTitle }: DemoPerson,
  year: number,
): Partial<Employee> {
  const n = staffNumber - 1000;
  const twoDigits = (value: number): string => String(value).padStart(2, '0');
  const handle = name
    .normalize('NFD')
    .replace(/ı/g, 'i')
    .replace(/[^A-Za-z ]/g, '')
    .replace(' ', '.')
    .toLowerCase();
  const pay = (jobTitle.startsWith('Head') ? 7000 : 3800) + ((n * 370) % 1900);
  return {
    staffNumber: String(staffNumber),
    name,
    email: `${handle}@example.com`,
    department,
    jobTitle,
    hireDate: `${year - 2 - ((n * 3) % 10)}-${twoDigits(1 + ((n * 5) % 12))}-01`,
    address:
      office === 'Berlin'
        ? `Musterstraße ${100 + n}, 10115 Berlin`
        : `Örnek Sokak ${100 + n}, 34710 İstanbul`,
    phone: `${office === 'Berlin' ? '+49 30 23125' : '+90 216 555 0'}${100 + n}`,
    birthDate: Masked.of(
      `${1970 + ((n * 17) % 29)}-${twoDigits(1 + ((n * 7) % 12))}-${twoDigits(1 + ((n * 11) % 28))}`,
    ),
    nationalId: Masked.of(String(12_345_678_901 + (n - 1) * 7_654_321)),
    privateEmail: Masked.of(`${handle.replace('.', '')}${n}@example.org`),
    iban: Masked.of(ibanOf(`00000000${String(n * 104_729).padStart(10, '0')}`)),
    salary: Masked.of(office === 'Berlin' ? Money.of(String(pay), 'EUR') : Money.of(String(pay * 25), 'TRY')),
  };
}

/** A German IBAN with right check digits. `131400` is `DE00` as digits. */
function ibanOf(account: string): string {
  return `DE${String(98n - (BigInt(`${account}131400`) % 97n)).padStart(2, '0')}${account}`;
}
