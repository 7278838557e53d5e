import 'reflect-metadata';
import { readFileSync } from 'node:fs';
import * as check from 'class-validator';
import { Column, DataSource, Entity, PrimaryGeneratedColumn, VersionColumn } from 'typeorm';
import XLSX from 'xlsx';
import { requirePeer } from '../support/peers.js';
import { CHUNK } from './files.js';

export { memory } from './memory.js';

const { plainToInstance } = requirePeer('class-transformer');
const { parse } = requirePeer('csv-parse/sync');

/** The same table and the same checks as the reference app's employee, as a plain TypeORM entity. */
class Employee {}
const optional = (type, name, ...checks) => [
  Column(type, { name, nullable: true }),
  check.IsOptional(),
  ...checks,
];
declare(Employee, 'employee', {
  id: [PrimaryGeneratedColumn('uuid')],
  version: [VersionColumn({ type: 'integer' })],
  staffNumber: [Column('text', { name: 'staff_number' }), check.Length(1, 40)],
  name: [Column('text'), check.Length(1, 200)],
  email: optional('text', 'email', check.IsEmail()),
  officeId: [Column('uuid', { name: 'office_id' }), check.IsDefined()],
  department: optional('text', 'department', check.MaxLength(100)),
  jobTitle: optional('text', 'job_title', check.MaxLength(100)),
  managerId: optional('uuid', 'manager_id'),
  hireDate: [Column('date', { name: 'hire_date' }), check.IsDateString()],
  nationalId: optional('text', 'national_id', check.MaxLength(60)),
  salary: optional('jsonb', 'salary'),
});

/** The reference app opens each new employee's leave ledger with a grant, in the import's transaction. */
class LeaveEntry {}
declare(LeaveEntry, 'leave_entry', {
  id: [PrimaryGeneratedColumn('identity', { type: 'bigint', generatedIdentity: 'ALWAYS' })],
  employeeId: [Column('uuid', { name: 'employee_id' })],
  kind: [Column('text')],
  year: [Column('integer')],
  date: [Column('date')],
  days: [Column('double precision')],
  terms: [Column('jsonb')],
  cause: [Column('text')],
  postedOn: [Column('date', { name: 'posted_on' })],
  postedBy: [Column('text', { name: 'posted_by' })],
});

function declare(entity, table, decorators) {
  for (const [property, list] of Object.entries(decorators)) {
    for (const decorate of list) decorate(entity.prototype, property);
  }
  Entity(table)(entity);
}

let dataSource;

export async function start(url) {
  dataSource = await new DataSource({ type: 'postgres', url, entities: [Employee, LeaveEntry] }).initialize();
  // The usual stack keeps no audit trail.
  await dataSource.query('ALTER TABLE employee DISABLE TRIGGER USER');
}

function readRows(path) {
  const bytes = readFileSync(path);
  if (path.endsWith('.csv')) return parse(bytes, { columns: true });
  const book = XLSX.read(bytes);
  const rows = XLSX.utils.sheet_to_json(book.Sheets[book.SheetNames[0]]);
  for (const row of rows) row.hireDate = XLSX.SSF.format('yyyy-mm-dd', row.hireDate);
  return rows;
}

/** Answers how many rows it saved. Unless `keep` is set it rolls them back, which warms the code up. */
export async function importFile(path, keep) {
  const rows = readRows(path);
  const runner = dataSource.createQueryRunner();
  await runner.startTransaction();
  const offices = new Map(
    (await runner.query('SELECT id, name FROM office')).map(({ id, name }) => [name, id]),
  );
  const [grant] = await runner.query(`
    SELECT kind, year, date, days, terms, cause, posted_on AS "postedOn", posted_by AS "postedBy"
    FROM leave_entry WHERE kind = 'grant' LIMIT 1`);
  const ids = new Map();
  for (let start = 0; start < rows.length; start += CHUNK) {
    const plain = rows.slice(start, start + CHUNK).map(({ office, manager, salary, ...row }) => ({
      ...row,
      officeId: offices.get(office),
      managerId: ids.get(manager),
      salary: { amount: Number(salary).toFixed(2), currency: 'EUR' },
    }));
    const valid = plainToInstance(Employee, plain).filter((each) => check.validateSync(each).length === 0);
    for (const { staffNumber, id } of await runner.manager.save(valid)) ids.set(staffNumber, id);
    await runner.manager.save(
      LeaveEntry,
      valid.map(({ id }) => ({ ...grant, employeeId: id })),
    );
  }
  await (keep ? runner.commitTransaction() : runner.rollbackTransaction());
  await runner.release();
  return ids.size;
}
