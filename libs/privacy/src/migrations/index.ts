import type { Migration } from 'keelson/core';
import { AddPrivacyTriggers1799000000400 } from './add-privacy-triggers.js';
import { CreatePrivacyTables1798000000055 } from './create-privacy-tables.js';
import { KeepFormerCiphertexts1799000000410 } from './keep-former-ciphertexts.js';

export const privacyMigrations: Migration[] = [
  CreatePrivacyTables1798000000055,
  AddPrivacyTriggers1799000000400,
  KeepFormerCiphertexts1799000000410,
];
