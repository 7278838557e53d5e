import type { ResourceDeclaration } from 'keelson/core';
import { Company } from './company.entity.js';

export const companies: ResourceDeclaration<Company> = {
  entity: Company,
  path: 'companies',
  import: { key: 'name', rowLimit: 50_000 },
  menu: { section: 'sales', icon: 'building', order: 152 },
};
