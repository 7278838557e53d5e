import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { SetupError } from './problems/setup-error.js';
import { Connections } from './unit/connections.js';
import { Extensions } from './wiring/extensions.js';
import { Migration } from './wiring/points.js';

/** Stops the boot of an app whose own pipeline has not run a module's migration. */
@Injectable()
export class TableCheck implements OnApplicationBootstrap {
  constructor(
    private readonly extensions: Extensions,
    private readonly connections: Connections,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    const mistakes: string[] = [];
    for (const { shipped } of this.extensions.all(Migration)) {
      if (!shipped) continue;
      const { table, as, from } = shipped;
      const found = await this.connections.query('SELECT WHERE to_regclass($1) IS NOT NULL', [table]);
      if (found.length === 0)
        mistakes.push(
          `The table ${table} is missing. Add ${as} from keelson/${from} to your migrations, and run them.`,
        );
    }
    SetupError.throwIfAny(mistakes);
  }
}
