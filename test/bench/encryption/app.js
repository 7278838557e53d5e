import 'reflect-metadata';
import { AuditModule } from 'keelson/audit';
import { Audited, Field, KeelsonModule, MaskedColumn, Sensitive } from 'keelson/core';
import { DatabaseModule, Migrator } from 'keelson/database';
import { ImportModule } from 'keelson/import';
import { MaskingModule } from 'keelson/masking';
import { ResourcesModule } from 'keelson/resources';
import { SensitiveReadsModule } from 'keelson/sensitive-reads';
import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { Column, DataSource, Entity, Index, PrimaryGeneratedColumn, VersionColumn } from 'typeorm';

const TEXTS = ['name', 'email', 'office', 'department', 'jobTitle', 'manager'];

/** A person with ten fields, of which two are masked. Without encryption, the looked-up one has an index too. */
function personWith(encrypted) {
  class Person {}
  const decorators = {
    id: [PrimaryGeneratedColumn('uuid')],
    version: [VersionColumn({ type: 'integer' })],
    staffNumber: [Field(), Column('text', { unique: true })],
    ...Object.fromEntries(TEXTS.map((name) => [name, [Field(), Column('text', { nullable: true })]])),
    hireDate: [Field(), Column('date')],
    nationalId: [
      Field(),
      MaskedColumn('last4', { encrypted, lookup: true }),
      ...(encrypted ? [] : [Index()]),
    ],
    iban: [Field(), MaskedColumn('last4', { encrypted })],
  };
  for (const [property, list] of Object.entries(decorators))
    for (const decorate of list) decorate(Person.prototype, property);
  for (const decorate of [Entity(), Audited(), Sensitive()]) decorate(Person);
  return Person;
}

/** Serves one resource, and answers its address. */
export async function start(url, encrypted) {
  const entity = personWith(encrypted);
  const permissions = new Set(['person.read', 'person.import']);
  class App {}
  Module({
    imports: [
      DatabaseModule.forRoot({ url, entities: [entity] }),
      KeelsonModule.forRoot({
        secret: 'a secret for benchmarks, and nothing else',
        actor: () => ({ id: 'clerk', name: 'clerk', via: 'bearer', permissions }),
      }),
      ...[AuditModule, MaskingModule, SensitiveReadsModule, ResourcesModule, ImportModule].map((each) =>
        each.forRoot(),
      ),
      ResourcesModule.forFeature({
        entity,
        path: 'people',
        import: { key: 'staffNumber', rowLimit: 50_000 },
      }),
    ],
  })(App);
  const app = await NestFactory.create(App, { logger: ['error'] });
  await app.get(DataSource).synchronize();
  await app.get(Migrator).migrate();
  await app.listen(0, '127.0.0.1');
  return app.getUrl();
}
