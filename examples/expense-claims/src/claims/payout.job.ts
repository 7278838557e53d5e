import { Job, type JobContext, Jobs } from 'keelson/jobs';
import { AfterTransition, type Move, Workflows } from 'keelson/workflow';
import { DataSource } from 'typeorm';
import { Bank } from '../bank.js';
import { Claim } from './claim.entity.js';
import { claimFlow } from './claim.workflow.js';

@Job('claims.payout', { atomic: true })
export class Payout {
  constructor(
    private readonly jobs: Jobs,
    private readonly workflows: Workflows,
    private readonly database: DataSource,
    private readonly bank: Bank,
  ) {}

  @AfterTransition(claimFlow, 'approve')
  async queue({ record }: Move<typeof claimFlow>): Promise<void> {
    await this.jobs.enqueue(Payout, { id: record.id });
  }

  async run({ id }: { id: string }, job: JobContext): Promise<void> {
    const { iban, amount } = await this.database.manager.findOneByOrFail(Claim, { id });
    await job.checkpoint(); // Frees the connection before waiting on the bank.
    await this.bank.transfer(id, iban.unmask(), amount);
    await this.workflows.impose(claimFlow, id, 'pay');
  }
}
