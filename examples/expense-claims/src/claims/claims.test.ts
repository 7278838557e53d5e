// #region setup
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Records, Resources } from 'keelson/core';
import {
  actAs,
  auditEntries,
  auditEntriesDuring,
  drainQueue,
  headersFor,
  queuedJobs,
  startTestApp,
} from 'keelson/testing';
import { Workflows } from 'keelson/workflow';
import { Bank } from '../bank.js';
import { PlatformModule } from '../platform.module.js';
import { Claim } from './claim.entity.js';
import { claimFlow } from './claim.workflow.js';
import { ClaimsModule } from './claims.module.js';
import { DetailsModule } from './details.module.js'; // Added in step 11.
import { Payout } from './payout.job.js';

const { nest, url, stop } = await startTestApp({
  imports: [
    PlatformModule,
    ClaimsModule,
    DetailsModule, // Added in step 11.
  ],
});
after(stop);

const iban = 'DE89370400440532013000';
const workflows = nest.get(Workflows);
const approve = (user: string, id: string) =>
  actAs(nest, user, () => workflows.take(claimFlow, id, 'approve'));

function submitClaim(reference: string, amount: string): Promise<string> {
  return actAs(nest, 'ann', async () => {
    const { id } = await nest.get(Records).create(nest.get(Resources).of(Claim), { reference, amount, iban });
    return (await workflows.take(claimFlow, id, 'submit')).id;
  });
}
// #endregion

// #region approval
test('a claim above EUR 1,000.00 is paid once finance has approved it too', async () => {
  const id = await submitClaim('Conference', '1000.01');
  assert.equal((await approve('max', id)).state, 'submitted');
  assert.equal((await approve('fay', id)).state, 'approved');
  assert.deepEqual(
    (await queuedJobs(nest, Payout)).map((job) => job.payload),
    [{ id }],
  );

  await drainQueue(nest);
  assert.equal(nest.get(Bank).transfers.get(id)?.iban, iban);
});
// #endregion

test('a claim of EUR 1,000.00 needs only the manager', async () => {
  const id = await submitClaim('Flight', '1000.00');
  await assert.rejects(approve('ann', id), { status: 403 });
  assert.equal((await approve('max', id)).state, 'approved');
  await drainQueue(nest);
  assert.equal((await auditEntries(nest, { record: id })).at(-1)?.transition?.to, 'paid');
});

// #region rollback
test('an approval that is rolled back leaves no change entry and no job', async () => {
  const id = await submitClaim('Taxi', '25.00');
  const approveAndFail = async () => {
    await workflows.take(claimFlow, id, 'approve');
    throw new Error('Something later in the request');
  };
  const entries = await auditEntriesDuring(nest, () =>
    assert.rejects(actAs(nest, 'max', approveAndFail), /later/),
  );

  assert.deepEqual(
    entries.filter((entry) => entry.ok),
    [],
  );
  assert.deepEqual(await queuedJobs(nest), []);
});
// #endregion

// #region http
test('a manager sees a masked IBAN, and the look is logged', async () => {
  const id = await submitClaim('Hotel', '310.00');
  const answer = await fetch(`${url}/api/claims/${id}`, { headers: headersFor(nest, 'max') });

  assert.equal((await answer.json()).iban, '•••• 3000');
  const [read] = await auditEntries(nest, { kind: 'read', user: 'max' });
  assert.deepEqual(read?.reads, [{ model: 'Claim', id }]);
});
// #endregion

test('the amount of a claim with lines is their sum', async () => {
  const lines = ['12.50', '30.00'].map((amount) => ({ spentOn: '2027-03-22', purpose: 'Taxi', amount }));
  const claim = await actAs(nest, 'ann', () =>
    nest.get(Records).create(nest.get(Resources).of(Claim), { reference: 'Trip', iban, lines }),
  );
  assert.deepEqual(claim.amount, { amount: '42.50', currency: 'EUR' });
});
