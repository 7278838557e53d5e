import { NestFactory } from '@nestjs/core';
import { Migrator } from 'keelson/database';
import { AppModule } from './app.module.js';

const app = await NestFactory.create(AppModule, { logger: ['error', 'warn'] });
app.enableShutdownHooks();
await app.get(Migrator).migrate();
await app.listen(process.env.PORT ?? 3000, '127.0.0.1');
console.log(`The app is running at ${await app.getUrl()}`);
