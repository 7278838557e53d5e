import { Module } from '@nestjs/common';
import { DemoCommand } from './demo.command.js';
import { Demo } from './demo.js';

@Module({ providers: [Demo, DemoCommand], exports: [Demo] })
export class DemoModule {}
