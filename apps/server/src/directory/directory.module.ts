import { Module } from '@nestjs/common';
import { bilingual, Catalog, contribute, MenuEntry } from 'keelson/core';
import { LeaveModule } from '../leave/leave.module.js';
import { AwayToday } from './away-today.js';
import { Colleagues } from './colleagues.js';
import { DirectoryController, READ_DIRECTORY } from './directory.controller.js';

@Module({
  imports: [LeaveModule],
  controllers: [DirectoryController],
  providers: [
    Colleagues,
    AwayToday,
    contribute(Catalog, bilingual({ 'menu.directory': ['Directory', 'Rehber'] })),
    contribute(MenuEntry, {
      name: 'directory',
      path: '/directory',
      section: 'work',
      icon: 'address-book',
      order: 25,
      permission: READ_DIRECTORY,
    }),
  ],
})
export class DirectoryModule {}
