import { useApp } from '../support/app.js';
import {
  describeInBrowser,
  expectAccessible,
  expectNoOverflow,
  PHONE,
  useBrowser,
} from '../support/browser.js';

describeInBrowser('rights on screen', () => {
  const app = useApp();
  const visit = useBrowser(() => app.url);
  const button = (page, name) => page.getByRole('button', { name, exact: true });

  it('announces a change that waits in place of "Saved", and lets HR approve it from the inbox', async () => {
    const id = await app.employeeId(1005);
    const clerk = await visit({ as: 'clerk', path: `/r/employees/${id}/edit` });
    await clerk.getByLabel('Work e-mail').fill('new@example.com');
    await button(clerk, 'Save').click();
    await clerk.getByText('Not applied yet: Work e-mail.').waitFor();
    expect(await clerk.getByText('Saved', { exact: true }).count()).toBe(0);

    const hr = await visit({ as: 'hr', path: '/inbox' });
    const card = hr.getByRole('listitem').filter({ hasText: '→ new@example.com' });
    await card.waitFor();
    await expectAccessible(hr);
    await button(card, 'Approve').click();
    await card.getByRole('status').waitFor();
    expect(await app.sql('SELECT email FROM employee WHERE id = $1', [id])).toEqual([
      { email: 'new@example.com' },
    ]);
  });

  it('lets an admin choose roles by what they allow, and limit them to an office', async () => {
    const [{ id }] = await app.sql(`SELECT id FROM app_user WHERE name = 'finance'`);
    const admin = await visit({ as: 'admin', path: `/r/users/${id}/edit` });
    await admin.getByText('Adds, edits and exports employees.').waitFor();
    await admin.getByRole('checkbox', { name: 'Clerk', exact: true }).check();
    await admin.getByRole('combobox', { name: 'Limited to offices' }).press('ArrowDown');
    await admin.getByRole('option', { name: 'Istanbul' }).click();
    await admin.keyboard.press('Escape');
    await expectAccessible(admin);
    await button(admin, 'Save').click();
    await admin.getByText('their roles count only in: Istanbul.').waitFor();
    const stored =
      'SELECT roles, office.name FROM app_user JOIN office ON office.id = ANY(offices) WHERE app_user.id = $1';
    expect(await app.sql(stored, [id])).toEqual([{ roles: ['clerk', 'finance'], name: 'Istanbul' }]);

    const phone = await visit({ as: 'admin', viewport: PHONE, colorScheme: 'dark', locale: 'tr-TR' });
    for (const path of [`/r/users/${id}`, `/r/users/${id}/edit`]) {
      await phone.goto(path);
      await phone.getByText('Çalışan ekler').waitFor();
      await expectAccessible(phone);
      await expectNoOverflow(phone);
    }
  });
});
