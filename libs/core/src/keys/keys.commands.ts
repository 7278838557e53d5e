import { Injectable } from '@nestjs/common';
import { Connections } from '../unit/connections.js';
import { Contributes } from '../wiring/extension-point.js';
import { Command, type CommandInput } from '../wiring/points.js';
import { PLAIN } from './encrypted-store.js';
import { registeredKeys } from './key-registry.js';
import { KeyRotation, type KeyUsage } from './key-rotation.js';
import { Secrets } from './secrets.js';

const ROTATE = 'Run "keelson keys rotate".';

@Injectable()
@Contributes(Command)
export class KeysStatusCommand implements Command {
  readonly name = 'keys status';
  readonly summary = 'Say what each key is needed for, and which old ones can go';

  constructor(
    private readonly rotation: KeyRotation,
    private readonly secrets: Secrets,
    private readonly connections: Connections,
  ) {}

  async run({ print }: CommandInput): Promise<void> {
    for (const line of await this.describe(await this.rotation.usage(), ROTATE)) print(line);
  }

  /** `advice` is what to do about values that are not under the current key. */
  async describe(usage: KeyUsage, advice: string): Promise<string[]> {
    const { secrets } = this;
    const registered = await registeredKeys((text, values) => this.connections.query(text, values));
    const ids = new Set([secrets.current().id, ...secrets.all.map(({ id }) => id), ...usage.keys()]);
    return [...ids].flatMap((id) => {
      const stores = [...(usage.get(id) ?? [])].map(([store, count]) => `  ${store}: ${count}`);
      if (id === secrets.current().id) return [`Key ${id} is the current one.`, ...stores];
      if (id === PLAIN) return [`These values are not encrypted yet. ${advice}`, ...stores];
      if (!secrets.withId(id)) return [`Key ${id} is missing. Add its secret to the old ones.`, ...stores];
      if (stores.length > 0) return [`Key ${id} is old, and still needed. ${advice}`, ...stores];
      return registered.some((each) => each.id === id)
        ? `Key ${id} is old, and no value needs it. Once no process has it as its current secret, run "keelson keys rotate".`
        : `Key ${id} is old, and can go. Keep it for as long as you keep backups from its time.`;
    });
  }
}

@Injectable()
@Contributes(Command)
export class KeysRotateCommand implements Command {
  readonly name = 'keys rotate';
  readonly summary = 'Encrypt and sign everything with the current secret; exits with 1 if something is left';

  constructor(
    private readonly rotation: KeyRotation,
    private readonly status: KeysStatusCommand,
    private readonly secrets: Secrets,
  ) {}

  async run({ print }: CommandInput): Promise<number> {
    const usage = await this.rotation.rotate((store, done, total) => print(`${store}: ${done} of ${total}`));
    const advice = 'They are damaged, or a process with an old secret has just written them.';
    for (const line of await this.status.describe(usage, advice)) print(line);
    return [...usage.keys()].every((id) => id === this.secrets.current().id) ? 0 : 1;
  }
}
