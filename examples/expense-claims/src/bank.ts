import { Injectable } from '@nestjs/common';
import type { Money } from 'keelson/core';

/** Stands in for a bank's API, which pays once for each key however often it is called. */
@Injectable()
export class Bank {
  readonly transfers = new Map<string, { iban: string; amount: Money }>();

  async transfer(key: string, iban: string, amount: Money): Promise<void> {
    this.transfers.set(key, { iban, amount });
  }
}
