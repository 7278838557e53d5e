import { Module } from '@nestjs/common';
import { DatabaseModule } from 'keelson/database';
import { ClaimsModule } from './claims/claims.module.js';
import { DetailsModule } from './claims/details.module.js'; // Added in step 11.
import { FinanceModule } from './finance/finance.module.js'; // Added in step 8.
import { PlatformModule } from './platform.module.js';

@Module({
  imports: [
    DatabaseModule.forRoot({ url: process.env.DATABASE_URL }),
    PlatformModule,
    ClaimsModule,
    FinanceModule, // Added in step 8.
    DetailsModule, // Added in step 11.
  ],
})
export class AppModule {}
