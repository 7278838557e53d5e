import { Module } from '@nestjs/common';
import { DatabaseModule } from 'keelson/database';
import { ClaimsModule } from './claims/claims.module.js';
import { PlatformModule } from './platform.module.js';

@Module({
  imports: [DatabaseModule.forRoot({ url: process.env.DATABASE_URL }), PlatformModule, ClaimsModule],
})
export class AppModule {}
