import { Module } from '@nestjs/common';
import { Catalog, Connections, contribute, FileStore, Migration } from 'keelson/core';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import {
  configurable,
  contributeFrom,
  encryptedColumns,
  GeneratedSchema,
  Secrets,
} from '../../core/src/internal.js';
import { WritingModule } from '../../resources/src/internal.js';
import { Downloads } from './downloads.js';
import { FileLists } from './file-lists.js';
import { FilesController, SharingController } from './files.controller.js';
import { fileMessages } from './messages.js';
import { CreateFileTables1799000000500 } from './migrations/create-file-tables.js';
import { EncryptingStore, FILE_KEYS } from './store/encrypting-store.js';
import { LooseFiles } from './store/loose-files.js';
import { PostgresStore } from './store/postgres-store.js';
import { FileTriggers } from './triggers/file-triggers.js';
import { Uploads } from './upload/uploads.js';

const FILES_OPTIONS = Symbol('FilesOptions');

const isStore = (store: Partial<FileStore> | undefined): boolean =>
  [store?.put, store?.get, store?.delete].every((method) => typeof method === 'function');

const filesOptions = z.strictObject({
  /** Where the content is kept. In PostgreSQL by default. */
  store: z
    .custom<FileStore>((store) => isStore(store as FileStore), 'must have put, get and delete')
    .optional(),
});
export type FilesOptions = z.input<typeof filesOptions>;

/** Serves each resource's `@FileColumn()` fields, and keeps their content. */
@Module({
  imports: [WritingModule],
  controllers: [FilesController, SharingController],
  providers: [
    Downloads,
    FileLists,
    LooseFiles,
    Uploads,
    {
      provide: FileStore,
      inject: [FILES_OPTIONS, Connections, Secrets],
      useFactory: ({ store }: FilesOptions, connections: Connections, secrets: Secrets) =>
        new EncryptingStore(store ?? new PostgresStore(connections), connections, secrets),
    },
    encryptedColumns(FILE_KEYS),
    FileTriggers,
    contributeFrom(GeneratedSchema, [DataSource], (dataSource: DataSource) => [new FileTriggers(dataSource)]),
    contribute(Migration, CreateFileTables1799000000500),
    contribute(Catalog, fileMessages),
  ],
  exports: [FileStore],
})
export class FilesModule extends configurable<FilesOptions>(FILES_OPTIONS, filesOptions, [
  'KeelsonModule',
  'AuditModule',
]) {}
