import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Page } from 'playwright-core';
import {
  describeInBrowser,
  expectAccessible,
  expectNoOverflow,
  PHONE,
  settled,
  useBrowser,
} from '../support/browser.js';
import { AppProcess, root } from '../support/processes.js';
import { until } from '../support/until.js';
import { INSTALL_MS, run, tarball } from './run.js';

const outside = mkdtempSync(join(tmpdir(), 'keelson-example-'));
const example = join(outside, 'examples/expense-claims');
let tested: string;

/** Compiled with the example's screens. It fails if `keelson/browser` has lost its types. */
const MISTYPED = `import { type Feature, useMeta } from 'keelson/browser';
// @ts-expect-error A route needs a page.
export const feature: Feature = { routes: [{ path: '/' }] };
// @ts-expect-error The API's types have come along.
useMeta().nothing;`;

// What the example's README says to do.
beforeAll(async () => {
  cpSync(tarball, join(outside, basename(tarball)));
  const filter = (path) => !/(node_modules|dist|\.data|package-lock\.json)$/.test(path);
  cpSync(join(root, 'examples/expense-claims'), example, { recursive: true, filter });
  await run(example, 'npm', 'install');
  writeFileSync(join(example, 'web/types.ts'), MISTYPED);
  tested = await run(example, 'npm', 'test');
}, INSTALL_MS);
afterAll(() => rmSync(outside, { recursive: true, force: true }), INSTALL_MS);

it('compiles, and passes its own tests', () => expect(tested).toMatch(/ pass 5\n/));

it('takes under 100 lines for its feature', () => {
  const files = ['claim.entity', 'claim.workflow', 'claims.module', 'claims.migration', 'payout.job'];
  const code = files.map((name) => readFileSync(join(example, `src/claims/${name}.ts`), 'utf8')).join('');
  const lines = code.trimEnd().split('\n');
  expect(lines.filter((line) => !line.includes('// Added in step')).length).toBeLessThan(100);
});

it('ships the English texts of the server and the browser, to translate', () => {
  const messages = JSON.parse(
    readFileSync(join(example, 'node_modules/keelson/dist/messages.en.json'), 'utf8'),
  );
  expect(messages).toMatchObject({
    'problem.not_editable': 'You cannot change this record.',
    'ui.common.cancel': 'Cancel',
    'ui.list.count': '{0} records',
  });
  expect(Object.values(messages).join('\n')).not.toMatch(/NaN|undefined|\[object/);
});

describeInBrowser('the example in a browser', () => {
  let server: AppProcess;
  let url: string;
  const visit = useBrowser(() => url);
  beforeAll(async () => {
    server = new AppProcess(process.execPath, ['dist/main.js'], {}, example);
    url = await server.address();
  });
  afterAll(() => server?.stop());

  async function claim(page: Page, reference: string, ...transitions: string[]): Promise<string> {
    const data = { reference, amount: '20.00', iban: 'DE89370400440532013000' };
    const { id } = await (await page.request.post('/api/claims', { data })).json();
    for (const name of transitions)
      expect((await page.request.post(`/api/claims/${id}/transitions/${name}`, { data: {} })).ok()).toBe(
        true,
      );
    return id;
  }

  it('imports, submits, approves and pays a claim in the generated screens', async () => {
    const ann = await visit({ as: 'ann', path: '/r/claims' });
    await ann.getByRole('link', { name: 'Import' }).click();
    const buffer = Buffer.from('Reference,Amount,IBAN\nConference,1250.00,DE89370400440532013000\n');
    await ann.locator('input[type=file]').setInputFiles({ name: 'claims.csv', mimeType: 'text/csv', buffer });
    await ann.getByRole('button', { name: 'Review' }).click();
    await ann.getByRole('button', { name: 'Import 1 row' }).click();
    await ann.getByText('Imported 1 row').first().waitFor();

    await ann.goto(`${url}/r/claims`);
    await ann.getByText('•••• 3000').waitFor();
    await ann.getByRole('link', { name: 'Conference' }).click();
    await ann.getByRole('button', { name: 'Submit' }).click();
    await ann.getByText('Submitted', { exact: true }).first().waitFor();

    for (const as of ['max', 'fay']) {
      const approver = await visit({ as, path: '/inbox' });
      const approve = approver.getByRole('button', { name: 'Approve', exact: true });
      await approve.click();
      await approve.waitFor({ state: 'detached' });
    }
    const stateOf = async () =>
      (await (await ann.request.get('/api/claims?q=Conference')).json()).items[0].state;
    await until(async () => (await stateOf()) === 'paid');

    await ann.goto(`${url}/r/claims/new`);
    await ann.getByLabel('Reference').waitFor();
    await settled(ann);
    await expectAccessible(ann);
  });

  it('hands a claim over, which its history and the custom page then show', async () => {
    const ann = await visit({ as: 'ann' });
    const path = `/r/claims/${await claim(ann, 'Taxi', 'submit')}`;
    await ann.goto(url + path);
    await settled(ann);
    expect(await ann.getByRole('button', { name: 'Hand over' }).count()).toBe(0);

    const fay = await visit({ as: 'fay', path });
    await fay.getByRole('button', { name: 'Hand over' }).click();
    const dialog = fay.getByRole('dialog');
    await dialog.getByText('The new manager will decide').waitFor();
    await dialog.getByLabel('Manager').fill('fay');
    await dialog.getByRole('button', { name: 'Hand over' }).click();
    await dialog.getByText('This person cannot approve the claim.').waitFor();
    await expectAccessible(fay);
    await dialog.getByLabel('Manager').fill('lee');
    await dialog.getByRole('button', { name: 'Hand over' }).click();
    await fay.getByText('Hand over: done').waitFor();
    await fay.getByRole('tab', { name: 'Timeline' }).click();
    await fay.getByRole('tabpanel').getByText('Hand over').waitFor();

    await fay.getByRole('link', { name: 'Workload' }).click();
    await fay.getByRole('row', { name: 'lee 1' }).waitFor();
    await expectAccessible(fay);
    await fay.getByRole('link', { name: 'lee', exact: true }).click();
    await fay.getByRole('link', { name: 'Taxi' }).waitFor();
  });

  it('hands a selection over on a phone, and lists the claim that was left out', async () => {
    await claim(await visit({ as: 'ann' }), 'Hotel Rome');
    const fay = await visit({ as: 'fay', viewport: PHONE });
    await claim(fay, 'Hotel Oslo');
    await fay.goto(`${url}/r/claims?q=Hotel`);
    await fay.getByLabel('Select Hotel Rome').check();
    await fay.getByLabel('Select Hotel Oslo').check();
    await expectNoOverflow(fay);
    await fay.getByRole('button', { name: 'Hand over' }).click();
    await fay.getByRole('dialog').getByLabel('Manager').fill('lee');
    await fay.getByRole('dialog').getByRole('button', { name: 'Hand over' }).click();
    const result = fay.getByRole('dialog', { name: 'Hand over: 1 record' });
    await result.getByText('Hotel Oslo: This cannot be done to this record now.').waitFor();
  });

  it('adds an input to the form and a tab to the record', async () => {
    const max = await visit({ as: 'max', path: '/r/claims/new' });
    await claim(max, 'Books');
    await max.getByLabel('Reference').fill('Train');
    await max.getByText('5 / 40').waitFor();
    await max.getByRole('textbox', { name: 'Amount' }).fill('12.50');
    await max.getByLabel('Iban').fill('DE89370400440532013000');
    await max.getByRole('button', { name: 'Save' }).click();
    await max.getByRole('tab', { name: 'Same owner' }).click();
    await max.getByRole('row', { name: /Books/ }).waitFor();
    await max.getByRole('row', { name: /Train.*12\.50/ }).waitFor();
  });

  it('takes lines, a tag and a receipt in the generated form', async () => {
    const ann = await visit({ as: 'ann', path: '/r/claims/new' });
    await ann.getByLabel('Reference').fill('Lisbon');
    await ann.getByLabel('Iban').fill('DE89370400440532013000');
    await ann.getByRole('button', { name: 'Add a row' }).click();
    await ann.getByLabel('Spent on').fill('2027-03-22');
    await ann.getByLabel('Purpose').fill('Tram');
    await ann
      .getByRole('group', { name: 'Lines, row 1' })
      .getByRole('textbox', { name: 'Amount' })
      .fill('3.10');
    await ann.getByRole('combobox', { name: 'Tags' }).fill('Travel');
    await ann.getByRole('option', { name: 'Create “Travel”' }).click();
    await ann.getByText('Travel', { exact: true }).waitFor();
    const receipt = { name: 'tram.pdf', mimeType: 'application/pdf', buffer: Buffer.from('%PDF-1.4') };
    await ann.locator('input[type=file]').setInputFiles(receipt);
    await ann.getByLabel('Reference').press('Enter');
    await ann.getByRole('button', { name: 'Download tram.pdf' }).waitFor();
    expect((await (await ann.request.get('/api/claims?q=Lisbon')).json()).items).toMatchObject([
      {
        amount: { amount: '3.10' },
        lines: [{ purpose: 'Tram' }],
        tags: [{ label: 'Travel' }],
        receipts: [{ name: 'tram.pdf' }],
      },
    ]);
  });

  it('speaks an added language, and English wherever that has no text', async () => {
    const id = await claim(await visit({ as: 'ann' }), 'Messe');
    const signedOut = await visit({ locale: 'de-DE', viewport: PHONE });
    expect(await signedOut.getByLabel('Language').inputValue()).toBe('de');

    const fay = await visit({ as: 'fay', path: '/workload' });
    await fay.getByRole('button', { name: 'Account: Fay Finance' }).click();
    await fay.getByRole('menuitem', { name: 'Deutsch' }).click();
    await fay.getByRole('heading', { name: 'Auslastung' }).waitFor();
    await fay.goto(`${url}/r/claims?q=Messe`);
    await fay.getByRole('heading', { name: 'Spesen' }).waitFor();
    await fay.getByText('Ein Eintrag').waitFor();
    await fay.getByText('20,00 €').waitFor();
    await fay.goto(`${url}/r/claims/${id}`);
    await fay.getByRole('tab', { name: 'Same owner' }).waitFor();
    await fay.getByRole('button', { name: 'Übergeben' }).click();
    await fay.getByRole('button', { name: 'Abbrechen' }).waitFor();
  });
});
