import 'reflect-metadata';
import { Body, Controller, Get, Module, Param, Patch } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { PostgresNamingStrategy } from 'keelson/database';
import { DataSource, EntitySchema } from 'typeorm';

const columnsOf = (types) => ({
  id: { type: 'uuid', primary: true },
  ...Object.fromEntries(
    Object.entries(types).map(([name, type]) => [name, { type, array: name === 'workWeek' }]),
  ),
});
const pointsTo = (target) => ({ type: 'many-to-one', target });

/** The reference app's tables, as plain entities. */
const entities = [
  new EntitySchema({ name: 'Office', columns: columnsOf({ name: 'text' }) }),
  new EntitySchema({ name: 'LeavePolicy', columns: columnsOf({ name: 'text' }) }),
  new EntitySchema({
    name: 'Employee',
    columns: columnsOf({
      version: 'integer',
      staffNumber: 'text',
      name: 'text',
      email: 'text',
      officeId: 'uuid',
      department: 'text',
      jobTitle: 'text',
      managerId: 'uuid',
      hireDate: 'date',
      endDate: 'date',
      probationEndDate: 'date',
      policyId: 'uuid',
      workWeek: 'text',
      address: 'text',
      phone: 'text',
      emergencyContact: 'text',
      birthDate: 'date',
      nationalId: 'text',
      privateEmail: 'text',
      iban: 'text',
      salary: 'jsonb',
      notes: 'text',
      documents: 'jsonb',
      custom: 'jsonb',
    }),
    relations: { office: pointsTo('Office'), manager: pointsTo('Employee'), policy: pointsTo('LeavePolicy') },
  }),
];

/** Nest and TypeORM with no sign-in, masks, validation, version check or audit. */
export async function start(url) {
  const dataSource = await new DataSource({
    type: 'postgres',
    url,
    entities,
    installExtensions: false,
    namingStrategy: new PostgresNamingStrategy(),
  }).initialize();
  await dataSource.query('ALTER TABLE employee DISABLE TRIGGER USER');
  const employees = dataSource.getRepository('Employee');

  class Employees {
    /** The same data as Keelson's page, names of office, manager and policy included, in one statement. */
    list() {
      return employees
        .createQueryBuilder('employee')
        .leftJoin('employee.office', 'office')
        .leftJoin('employee.manager', 'manager')
        .leftJoin('employee.policy', 'policy')
        .addSelect(['office.id', 'office.name', 'manager.id', 'manager.name', 'policy.id', 'policy.name'])
        .orderBy('employee.name')
        .limit(50)
        .getMany();
    }

    /** Less than Keelson's page: the table's own columns only. */
    columns() {
      return employees.find({ order: { name: 'ASC' }, take: 50 });
    }

    async save(id, { version, ...values }) {
      await employees.update(id, { ...values, version: version + 1 });
      return employees.findOneBy({ id });
    }
  }
  const { prototype } = Employees;
  const route = (name, decorate) =>
    decorate(prototype, name, Object.getOwnPropertyDescriptor(prototype, name));
  route('list', Get());
  route('columns', Get('columns'));
  route('save', Patch(':id'));
  Param('id')(prototype, 'save', 0);
  Body()(prototype, 'save', 1);
  Controller('api/employees')(Employees);
  class App {}
  Module({ controllers: [Employees] })(App);

  const app = await NestFactory.create(App, { logger: false });
  await app.listen(0, '127.0.0.1');
  return app.getUrl();
}
