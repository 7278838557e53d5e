import {
  type BeforeApplicationShutdown,
  Inject,
  Injectable,
  Logger,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { Connections, Contributes, type Metric, MetricSource, serviceActor, UnitOfWork } from 'keelson/core';
import { describeError } from '../../../core/src/internal.js';
import { AUDIT_OPTIONS, type AuditSettings } from '../audit.options.js';
import { Chain, SEAL_BATCH } from './chain.js';

const sealer = { actor: serviceActor('audit:sealer') };

/** Seals new entries in the background, off the path of any request. */
@Contributes(MetricSource)
@Injectable()
export class Sealer implements OnApplicationBootstrap, BeforeApplicationShutdown, MetricSource {
  private readonly logger = new Logger('Audit');
  private timer?: NodeJS.Timeout;
  private round?: Promise<void>;
  private stopped = false;
  private lastComplaint?: string;

  constructor(
    @Inject(AUDIT_OPTIONS) private readonly options: AuditSettings,
    private readonly unit: UnitOfWork,
    private readonly connections: Connections,
    private readonly chain: Chain,
  ) {}

  onApplicationBootstrap(): void {
    const { sealEverySeconds } = this.options;
    if (sealEverySeconds === false) return;
    this.timer = setInterval(() => void this.sealEarly(), sealEverySeconds * 1000).unref();
  }

  /** Starts a round now, or joins the one that is under way. It does nothing in a process that does not seal. */
  async sealEarly(): Promise<void> {
    if (this.options.sealEverySeconds === false || this.stopped) return;
    await (this.round ??= this.sealInTurn().finally(() => (this.round = undefined)));
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.stopped = true;
    clearInterval(this.timer);
    await this.round;
  }

  /** Seals all that is pending, waiting for any other sealer. Each batch commits by itself. */
  async seal(): Promise<void> {
    const batch = async (): Promise<number> => {
      await this.chain.lock();
      return this.chain.sealBatch();
    };
    while ((await this.unit.run(sealer, batch)) === SEAL_BATCH);
  }

  async collect(): Promise<Metric[]> {
    const [row] = await this.unit.read<{ count: string }>('SELECT count(*) FROM keelson_audit_pending');
    const samples = [{ value: Number(row?.count) }];
    return [
      {
        name: 'keelson_audit_unsealed_entries',
        help: 'Entries that wait to be sealed.',
        type: 'gauge',
        samples,
      },
    ];
  }

  /** Leaves the work to another process that is already at it. */
  private async sealInTurn(): Promise<void> {
    const batch = async (): Promise<number> => ((await this.chain.tryLock()) ? this.chain.sealBatch() : 0);
    try {
      if ((await this.connections.query('SELECT FROM keelson_audit_pending LIMIT 1')).length === 0) return;
      while (!this.stopped && (await this.unit.run(sealer, batch)) === SEAL_BATCH);
      this.lastComplaint = undefined;
    } catch (error) {
      const { message } = error as Error;
      if (message !== this.lastComplaint) this.logger.error(`Sealing failed: ${describeError(error)}`);
      this.lastComplaint = message;
    }
  }
}
