export { FilesModule, type FilesOptions } from './files.module.js';
export { CreateFileTables1799000000500 as filesMigration } from './migrations/create-file-tables.js';
export { filesSchema } from './triggers/files-schema.js';
