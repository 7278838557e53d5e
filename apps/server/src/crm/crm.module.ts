import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Catalog, contribute, ResourceDeclaration } from 'keelson/core';
import { Company } from './company.entity.js';
import { companies } from './crm.resources.js';
import { crmMessages } from './messages.js';

@Module({
  imports: [TypeOrmModule.forFeature([Company])],
  providers: [
    contribute(Catalog, crmMessages),
    contribute(ResourceDeclaration, companies as unknown as ResourceDeclaration),
  ],
})
export class CrmModule {}
