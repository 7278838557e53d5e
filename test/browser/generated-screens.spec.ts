import { readFile } from 'node:fs/promises';
import { useApp } from '../support/app.js';
import {
  choose,
  describeInBrowser,
  expectAccessible,
  expectNoOverflow,
  PHONE,
  settled,
  useBrowser,
} from '../support/browser.js';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const input = (page, name) => page.getByRole('textbox', { name, exact: true });
const names = (page) => page.locator('tbody a').allInnerTexts();
const storage = (page) => page.evaluate(() => JSON.stringify(Object.values(sessionStorage)));

describeInBrowser('the generated screens', () => {
  const app = useApp();
  const visit = useBrowser(() => app.url);

  const employeeRoute = async (staffNumber) => `/r/employees/${await app.employeeId(staffNumber)}`;
  const stored = async (staffNumber) =>
    (await app.sql('SELECT * FROM employee WHERE staff_number = $1', [String(staffNumber)]))[0];
  const count = async (where) =>
    (await app.sql(`SELECT count(*)::int FROM employee WHERE ${where}`))[0].count;

  async function changeElsewhere(staffNumber, values) {
    const { id, version } = await stored(staffNumber);
    await (
      await app.as('hr2')
    )
      .patch(`/api/employees/${id}`)
      .send({ ...values, version })
      .expect(200);
  }

  async function save(page, label = 'Save') {
    await button(page, label).click();
    await page.getByRole('link', { name: 'Edit' }).waitFor();
  }

  describe('a list', () => {
    it('pages, sorts and searches, with its state in the address', async () => {
      const page = await visit({ as: 'hr', path: '/r/employees' });
      await button(page, 'Show more').click();
      await button(page, 'Show more').waitFor({ state: 'detached' });
      expect(await names(page)).toHaveLength(await count('true'));

      await button(page, 'Staff number').click();
      await page.locator('tbody tr').first().getByText('1001').waitFor();
      await page.getByRole('searchbox').fill('YILMAZ');
      await page.getByText('1 record', { exact: true }).waitFor();
      expect(new URL(page.url()).search).toBe('?q=YILMAZ&sort=staffNumber');

      await page.getByRole('link', { name: 'Elif Yılmaz' }).click();
      await page.getByRole('main').getByRole('link', { name: 'Employees' }).click();
      expect(await page.getByRole('searchbox').inputValue()).toBe('YILMAZ');
    });

    it('filters by a relation and by a date, and shows both after a reload', async () => {
      const page = await visit({ as: 'hr', path: '/r/employees' });
      await button(page, 'Filter').click();
      await choose(page, 'Field', 'Office');
      await choose(page, 'Value', 'Istanbul');
      await expectAccessible(page);
      await button(page, 'Apply').click();
      await button(page, 'Filter').click();
      await choose(page, 'Field', 'Hire date');
      await page.getByLabel('Condition').selectOption('is before');
      await page.getByLabel('Value').fill('2021-01-01');
      await button(page, 'Apply').click();
      await button(page, 'Hire date is before 1 Jan 2021').waitFor();

      await page.reload();
      await button(page, 'Office is Istanbul').waitFor();
      const inIstanbul = "office_id = (SELECT id FROM office WHERE name = 'Istanbul')";
      expect(await names(page)).toHaveLength(await count(`${inIstanbul} AND hire_date < '2021-01-01'`));

      await button(page, 'Remove the filter Hire date is before 1 Jan 2021').click();
      await page.getByText(`${await count(inIstanbul)} records`).waitFor();
    });

    it('groups, shows the chosen columns, and keeps both as a view', async () => {
      const page = await visit({ as: 'hr', path: '/r/employees' });
      await button(page, 'Display').click();
      await page.getByLabel('Group by').selectOption('Department');
      await page.getByRole('checkbox', { name: 'Work e-mail' }).click();
      await page.keyboard.press('Escape');
      await button(page, 'Views').click();
      await page.getByRole('menuitem', { name: 'Save this view' }).click();
      await input(page, 'Name').fill('By department');
      await button(page, 'Save').click();
      await button(page, 'By department').waitFor();

      await page.goto('/r/employees');
      await button(page, 'Views').click();
      await page.getByRole('menuitem', { name: 'By department' }).click();
      await page
        .getByRole('cell', { name: `Finance ${await count("department = 'Finance'")} records` })
        .waitFor();
      await page.getByRole('columnheader', { name: 'Work e-mail' }).waitFor();
    });

    it('says so when a filter on a masked field was dropped', async () => {
      const page = await visit({ as: 'clerk', path: '/r/employees?filter[salary][gt]=5000' });
      expect(await page.getByRole('alert').innerText()).toContain('masked or encrypted: Salary');
    });

    it('offers a way out of an address that the server refuses', async () => {
      const page = await visit({ as: 'hr', path: '/r/employees?sort=shoeSize' });
      await page.getByRole('link', { name: 'Reset the list' }).click();
      await page.getByRole('link', { name: 'Elif Yılmaz' }).waitFor();
    });

    it('exports the rows and columns that it shows', async () => {
      const page = await visit({ as: 'hr', path: '/r/employees?q=elif&columns=name,nationalId' });
      await button(page, 'Export').click();
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('menuitem', { name: 'CSV file' }).click(),
      ]);

      expect(download.suggestedFilename()).toMatch(/\.csv$/);
      const lines = (await readFile(await download.path(), 'utf8')).trim().split('\r\n');
      expect(lines).toEqual(['Name,National ID', 'Elif Yılmaz,•••• 8901']);
    });

    it('changes all records that match, and no others', async () => {
      const page = await visit({ as: 'hr', path: '/r/employees?filter[department][eq]=Marketing' });
      const marketing = await count("department = 'Marketing'");
      await page.locator('tbody').getByRole('checkbox').first().check();
      await button(page, `Select all ${marketing}`).click();
      await button(page, 'Change').click();
      await choose(page, 'Field', 'Job title');
      await input(page, 'Job title').fill('Marketer');
      await button(page.getByRole('dialog'), 'Change').click();

      await page.getByText(`${marketing} records changed`).waitFor();
      expect(await count("job_title = 'Marketer'")).toBe(marketing);
    });

    it('names the selected records that could not be deleted', async () => {
      await app.sql("INSERT INTO office (name, time_zone) VALUES ('Lisbon', 'Europe/Lisbon')");
      const page = await visit({ as: 'hr', path: '/r/offices' });
      await page.getByLabel('Select Berlin').check();
      await page.getByLabel('Select Lisbon').check();
      await button(page, 'Delete').click();
      await button(page.getByRole('dialog'), 'Delete').click();

      await page
        .getByRole('dialog', { name: '1 record deleted' })
        .getByRole('listitem')
        .getByText('Berlin')
        .waitFor();
      expect(await app.sql('SELECT name FROM office ORDER BY name')).toEqual([
        { name: 'Berlin' },
        { name: 'Istanbul' },
      ]);
    });

    it('is a list of cards on a phone, reached through the drawer', async () => {
      const page = await visit({ as: 'hr', viewport: PHONE });
      await button(page, 'Menu').click();
      await page.getByRole('dialog').getByRole('link', { name: 'Employees' }).click();
      await page.getByRole('list', { name: 'Employees' }).getByRole('link', { name: 'Elif Yılmaz' }).click();
      await page.getByRole('heading', { name: 'Elif Yılmaz' }).waitFor();
      await expectNoOverflow(page);
    });
  });

  describe('a record', () => {
    it('hides a revealed value again after a short while', async () => {
      const page = await visit({ as: 'hr' });
      await page.clock.install();
      await page.goto(await employeeRoute(1001));
      await button(page, 'Reveal National ID').click();
      await page.getByText('12345678901').waitFor();

      await page.clock.fastForward(31_000);
      await page.getByText('•••• 8901').waitFor();
      expect(await page.content()).not.toContain('12345678901');
    });

    it('lists the records that point to it, and starts a new one from there', async () => {
      const page = await visit({ as: 'hr', path: await employeeRoute(1002) });
      await page.getByRole('tab', { name: 'Direct reports' }).click();
      await page.getByRole('link', { name: 'New employee' }).click();
      await input(page, 'Staff number').fill('2001');
      await input(page, 'Name').fill('<b>Nora</b> Vogel');
      await choose(page, 'Office', 'Berlin');
      await page.getByLabel('Hire date').fill('2026-02-01');
      await button(page, 'Save').click();

      await page.getByRole('tabpanel').getByRole('link', { name: '<b>Nora</b> Vogel' }).waitFor();
      expect((await stored(2001)).manager_id).toBe(await app.employeeId(1002));
    });

    it('is deleted after a confirmation', async () => {
      const [{ id }] = await app.sql(
        "INSERT INTO office (name, time_zone) VALUES ('Porto', 'Europe/Lisbon') RETURNING id",
      );
      const page = await visit({ as: 'hr', path: `/r/offices/${id}` });
      await button(page, 'Delete').click();
      await button(page.getByRole('dialog', { name: 'Delete Porto?' }), 'Delete').click();
      await page.getByRole('heading', { name: 'Offices' }).waitFor();

      await page.goto(`/r/offices/${id}`);
      await page.getByText('There is nothing here').waitFor();
    });

    it('asks for a reason where the screen demands one, and carries on', async () => {
      const page = await visit({ as: 'hr', path: '/r/cases' });
      await button(page, 'Cancel').click();
      await button(page, 'Give a reason').click();
      await input(page, 'Reason').fill('no');
      await button(page, 'Continue').click();
      await page.locator('textarea[aria-invalid=true]').waitFor();
      await expectAccessible(page);

      await input(page, 'Reason').fill('Preparing the hearing');
      await button(page, 'Continue').click();
      await page.getByRole('link', { name: 'Grievance about shift planning' }).click();
      await page.getByText('A meeting with the team lead').waitFor();
    });
  });

  describe('a form', () => {
    it('shows each error at its field, and moves to the first', async () => {
      const page = await visit({ as: 'hr', path: '/r/employees/new' });
      await input(page, 'Staff number').fill('2002');
      await input(page, 'Work e-mail').fill('not an address');
      await button(page, 'Save').click();

      await page.locator('[name=name][aria-invalid=true]:focus').waitFor();
      expect(await page.locator('[aria-invalid=true]').count()).toBe(4);
      await expectAccessible(page);
      await input(page, 'Name').fill('Omar Haddad');
      expect(await page.locator('[aria-invalid=true]').count()).toBe(3);
    });

    it('edits masked money after a reveal, typed the Turkish way', async () => {
      const page = await visit({ as: 'hr', path: `${await employeeRoute(1031)}/edit`, locale: 'tr-TR' });
      expect(await input(page, 'Maaş').isEditable()).toBe(false);
      await button(page, 'Göster: Maaş').click();
      await page.getByLabel('Para birimi: Maaş').selectOption('USD');
      await input(page, 'Maaş').fill('12.345,60');
      await button(page, 'Kaydet').click();

      await page.getByRole('link', { name: 'Düzenle' }).waitFor();
      expect((await stored(1031)).salary).toEqual({ amount: '12345.60', currency: 'USD' });
    });

    it('lets someone who cannot reveal fill an empty masked field, and keeps the filled ones', async () => {
      const before = await stored(1032);
      const page = await visit({ as: 'clerk', path: `${await employeeRoute(1032)}/edit` });
      expect(await input(page, 'IBAN').isEditable()).toBe(false);
      expect(await page.getByRole('button', { name: /^Reveal/ }).count()).toBe(0);
      await input(page, 'Notes').fill('Prefers mornings');
      await save(page);

      expect(await page.content()).not.toContain('Prefers mornings');
      expect(await stored(1032)).toEqual({
        ...before,
        notes: 'Prefers mornings',
        version: before.version + 1,
      });
    });

    it("shows what someone else changed meanwhile, and saves both people's changes", async () => {
      const page = await visit({ as: 'hr', path: `${await employeeRoute(1033)}/edit` });
      await input(page, 'Job title').fill('Team Lead');
      const { department } = await stored(1033);
      await changeElsewhere(1033, { department: 'Research' });
      await button(page, 'Save').click();

      await page.getByRole('row', { name: `Department ${department} Research` }).waitFor();
      await expectAccessible(page);
      await save(page, 'Save my changes');
      expect(await stored(1033)).toMatchObject({ department: 'Research', job_title: 'Team Lead' });
    });
  });

  describe('a draft', () => {
    async function startTyping(staffNumber) {
      const page = await visit({ as: 'hr', path: `${await employeeRoute(staffNumber)}/edit` });
      await input(page, 'Job title').fill('Half typed');
      await page.waitForFunction(() => Object.values(sessionStorage).join().includes('Half typed'));
      return page;
    }

    it('comes back after a reload, without its masked input, and is deleted by the save', async () => {
      const page = await startTyping(1034);
      await input(page, 'Notes').fill('A private matter');
      await page.reload();
      await page.getByText('What you typed earlier is back').waitFor();

      expect(await input(page, 'Job title').inputValue()).toBe('Half typed');
      expect(await storage(page)).not.toMatch(/A private matter|••••/);
      await save(page);
      expect(await storage(page)).not.toContain('Half typed');
    });

    it('can be discarded', async () => {
      const page = await startTyping(1021);
      await page.reload();
      await button(page, 'Discard it').click();

      expect(await input(page, 'Job title').inputValue()).toBe((await stored(1021)).job_title);
      expect(await storage(page)).not.toContain('Half typed');
    });

    it('is a conflict if the record has changed since it was typed', async () => {
      const page = await startTyping(1022);
      await changeElsewhere(1022, { jobTitle: 'Architect' });
      await page.reload();
      await button(page, 'Save').click();
      await page.getByRole('row', { name: /Job title .* Architect Half typed/ }).waitFor();

      await button(page, 'Discard my changes').click();
      await page.waitForFunction(
        () => document.querySelector<HTMLInputElement>('[name=jobTitle]').value === 'Architect',
      );
    });

    it('outlasts the session, for its own user only', async () => {
      const page = await startTyping(1023);
      const signIn = async (user) => {
        await page.request.post('/_keelson/dev/sign-in', { data: { user } });
        await page.reload();
        return input(page, 'Job title').inputValue();
      };
      await page.context().clearCookies();
      // A call in the background may find the session gone first, and take the form away.
      await page.evaluate(() => document.querySelector<HTMLFormElement>('main form')?.requestSubmit());
      await input(page, 'Job title').waitFor({ state: 'detached' });

      expect(await signIn('hr2')).toBe((await stored(1023)).job_title);
      expect(await signIn('hr')).toBe('Half typed');
    });

    it('is deleted after a day', async () => {
      const page = await startTyping(1024);
      await page.clock.setFixedTime(Date.now() + 25 * 60 * 60 * 1000);
      await page.goto('/');
      await settled(page);
      expect(await storage(page)).not.toContain('Half typed');
    });
  });
});
