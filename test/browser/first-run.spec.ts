import { join } from 'node:path';
import { Company } from '../leave/company.js';
import { useApp } from '../support/app.js';
import { describeInBrowser, expectAccessible, useBrowser } from '../support/browser.js';
import { samples } from '../support/parts.js';

const button = (scope, name) => scope.getByRole('button', { name, exact: true });

/** One walk through the product, as on the first day. The last step reads what the others left in the trail. */
describeInBrowser('the first run', () => {
  const app = useApp();
  const visit = useBrowser(() => app.url);
  beforeAll(() => new Company(app).goTo('2027-01-11'));

  async function signInAndOpen(user, menuEntry) {
    const page = await visit();
    await page.getByRole('button', { name: new RegExp(` ${user} `) }).click();
    await page.getByRole('navigation').getByRole('link', { name: menuEntry }).click();
    return page;
  }

  async function review(file) {
    const page = await signInAndOpen('admin', 'Employees');
    await page.getByRole('link', { name: 'Import' }).click();
    await page.locator('input[type=file]').setInputFiles(file);
    await button(page, 'Review').click();
    return page;
  }

  it('offers the demo users, with a line on what each can do', async () => {
    const page = await visit();
    await page.getByRole('button', { name: / clerk .*only ever sees masks/ }).waitFor();
    await expectAccessible(page);
  });

  (samples ? it : it.skip)('imports a real workbook, with salaries masked in the preview', async () => {
    const page = await review(join(samples, 'real/staff.xlsx'));
    await button(page, 'Import 107 rows').waitFor();
    const salaries = page.getByRole('table', { name: 'Changes' }).locator('p', { hasText: /^Salary/ });
    expect(new Set(await salaries.allInnerTexts())).toEqual(new Set(['Salary ••••']));

    await button(page, 'Import 107 rows').click();
    await page.getByText('Imported 107 rows').waitFor();
    expect(
      await app.sql(
        "SELECT count(*)::int AS people, count(manager_id)::int AS managed FROM employee WHERE staff_number LIKE '___'",
      ),
    ).toEqual([{ people: 107, managed: 106 }]);
  });

  it('imports a CSV file, and names the row and column of a bad value', async () => {
    const lines = [
      'Staff number,Name,Office,Hire date',
      'N1,Nora Vogel,Berlin,2024-05-01',
      'N2,Omar Haddad,Berlin,soon',
    ];
    const page = await review({
      name: 'staff.csv',
      mimeType: 'text/csv',
      buffer: Buffer.from(lines.join('\n')),
    });
    await page.getByRole('row', { name: /^Row 3 Hire date/ }).waitFor();
    await button(page, 'Import 1 row').click();
    await page.getByText('Imported 1 row').waitFor();
  });

  it('takes a leave request from a draft to its approval, and refuses a second decision', async () => {
    const employee = await signInAndOpen('employee', 'My leave');
    await employee.getByRole('link', { name: 'Request leave' }).click();
    await employee.getByLabel('First day').fill('2027-02-08');
    await employee.getByLabel('Last day').fill('2027-02-10');
    await button(employee, 'Save draft').click();
    await button(employee.getByRole('row', { name: /Draft/ }), 'Submit').click();
    await button(employee.getByRole('dialog'), 'Submit').click();
    await employee.getByRole('row', { name: /Submitted/ }).waitFor();
    expect(await button(employee, 'Approve').count()).toBe(0);

    const late = await signInAndOpen('manager', 'Inbox');
    const lateCard = late.getByRole('listitem').filter({ hasText: 'Elif Yılmaz, 8 Feb 2027' });
    await lateCard.waitFor();

    const hr = await signInAndOpen('hr', 'Inbox');
    await hr.getByRole('link', { name: 'Elif Yılmaz, 8 Feb 2027' }).click();
    await hr.getByLabel('Comment').fill('Enjoy the snow');
    await button(hr, 'Approve').click();
    await hr.getByRole('heading', { name: 'Status: Approved' }).waitFor();

    const [second] = await Promise.all([
      late.waitForResponse('**/transitions/approve'),
      button(lateCard, 'Approve').click(),
    ]);
    expect(second.status()).toBe(409);
    await lateCard.getByRole('alert').waitFor();
  });

  it('lets HR reveal a national id and rename the employee', async () => {
    const page = await signInAndOpen('hr', 'Employees');
    await page.getByRole('searchbox').fill('Elif');
    await page.getByText('1 record', { exact: true }).waitFor();
    await page.getByRole('link', { name: 'Elif Yılmaz' }).click();
    await page.getByRole('definition').getByText('•••• 8901').waitFor();
    await button(page, 'Reveal National ID').click();
    await page.getByText('12345678901').waitFor();

    await page.getByRole('link', { name: 'Edit' }).click();
    await page.getByRole('textbox', { name: 'Name', exact: true }).fill('Elif Aydın');
    await button(page, 'Save').click();
    await page.getByRole('heading', { name: 'Elif Aydın', exact: true }).waitFor();
  });

  it('shows a clerk the mask, and no way past it', async () => {
    const id = await app.employeeId(1001);
    const page = await visit({ as: 'clerk', path: `/r/employees/${id}` });
    await page.getByText('•••• 8901').waitFor();
    expect(await page.getByRole('button', { name: /^Reveal/ }).count()).toBe(0);

    const reveal = await page.request.post('/_keelson/reveal', {
      data: { resource: 'employees', id, field: 'nationalId' },
    });
    expect(reveal.status()).toBe(403);
  });

  it('shows all of that on the audit screen', async () => {
    const page = await signInAndOpen('admin', 'Audit trail');
    const expected = [
      ['import', /Adrian Sommer Import Nora Vogel/],
      ['transition', /Hannah Richter Workflow step Leave request Not shown to you/],
      ['read', /Clemens Roth View/],
      ['reveal', /Hannah Richter Reveal Elif Aydın.*National ID/],
      ['reveal', /Clemens Roth Reveal Refused/],
      ['update', /Hannah Richter Change Elif Aydın.*Name/],
    ] as const;
    for (const [kind, name] of expected) {
      await page.getByLabel('Kind').selectOption(kind);
      await page.getByRole('row', { name }).first().waitFor();
    }

    await page.getByRole('row', { name: expected[5][1] }).getByRole('link').click();
    await page.getByText(/Elif Yılmaz.*changed to.*Elif Aydın/).waitFor();
  });
});
