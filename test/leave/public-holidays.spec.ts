import { demoHolidays } from '../../apps/server/src/leave/demo/holidays.js';
import { WarnOfMissingHolidays } from '../../apps/server/src/leave/holidays/holiday-gaps.js';
import { useApp } from '../support/app.js';
import { Company, ok, refusal } from './company.js';

const app = useApp();
const company = new Company(app);
beforeAll(() => company.goTo('2028-08-15'));

const ROUTE = '/api/leave/public-holidays';
const propose = async (query: string) => ok(await company.get('hr', `${ROUTE}?${query}`)).items;
const datesOf = (days: { date: string; part: string }[]) =>
  days.map(({ date, part }) => `${date} ${part}`).sort();

it.each([2026, 2027, 2028])('proposes the demo’s dates for %d', async (year) => {
  const demo = (office: string) => demoHolidays(office).filter(({ date }) => date.startsWith(`${year}`));
  expect(datesOf(await propose(`country=TR&year=${year}`))).toEqual(datesOf(demo('Istanbul')));
  // The demo company also closes on two afternoons that are no public holidays.
  const byLaw = demo('Berlin').filter(({ part }) => part === 'full');
  // It lacks a Saturday that is a holiday in Berlin in this one year.
  if (year === 2028) byLaw.push({ date: '2028-06-17', name: '', part: 'full' });
  expect(datesOf(await propose(`country=de&region=be&year=${year}`))).toEqual(datesOf(byLaw));
});

it('lists each day of a longer holiday, and both feasts of a year that has two', async () => {
  const feast = (await propose('country=AE&year=2027')).filter(({ date }) => date.startsWith('2027-03'));
  expect(datesOf(feast)).toEqual(['2027-03-09 full', '2027-03-10 full', '2027-03-11 full']);
  const ramadan = (await propose('country=TR&year=2033')).filter(({ name }) => name === 'Ramazan Bayramı');
  expect(ramadan.map(({ date }) => date.slice(5, 7))).toEqual(['01', '01', '01', '12', '12', '12']);
});

it.each(['country=XX&year=2029', 'country=DE&region=XX&year=2029', 'country=TR&region=BE&year=2029'])(
  'refuses %s',
  async (query) => {
    expect(refusal(await company.get('hr', `${ROUTE}?${query}`))).toBe('422 no_such_place');
  },
);

it('warns HR from September until next year’s holidays are saved', async () => {
  const missing = async () =>
    ok(await company.get('hr', `${ROUTE}/missing`)).items.map(
      ({ office, year }) => `${office.label} ${year}`,
    );
  expect(await missing()).toEqual([]);
  company.goTo('2028-09-01');
  const items = await propose('country=DE&region=BE&year=2029');
  expect(items).toContainEqual({ date: '2029-03-08', name: 'Internationaler Frauentag', part: 'full' });
  expect(await missing()).toEqual(['Berlin 2029', 'Istanbul 2029']);

  const person = await company.hire();
  const leave = await company.take(person, '2029-03-05', '2029-03-09');
  const body = { office: await company.office('Berlin'), items };
  expect((await company.post('employee', ROUTE, body)).status).toBe(403);
  expect(ok(await company.post('hr', ROUTE, body))).toEqual({ added: 10, existing: 0, held: 0 });
  expect(ok(await company.post('hr', ROUTE, body))).toEqual({ added: 0, existing: 10, held: 0 });
  expect((await company.request(leave)).days).toBe(4);
  const mail = await company.mailOf(() => company.run(WarnOfMissingHolidays));
  expect(mail.filter(({ body }) => /Istanbul 2029/.test(body) && !/Berlin/.test(body))).toHaveLength(3);
});
