import { entitlement } from './entitlement.js';
import { noTerms, parseServiceSteps } from './terms.js';

const fullTime = { officeId: 'o', workWeek: [], share: 1 };
const person = {
  hireDate: '2020-05-01',
  endDate: null,
  overrides: [],
  schedule: { current: fullTime, past: [] },
};
const threeDays = { current: { ...fullTime, share: 3 / 5 }, past: [] };
const steps = { serviceSteps: parseServiceSteps('15: 26; 7: 20')! };

it.each([
  ['a whole year', {}, {}, 30],
  ['a starter on 1 July', { hireDate: '2027-07-01' }, {}, 15],
  ['a starter in mid-month, rounded up', { hireDate: '2027-12-15' }, {}, 1.5],
  ['a starter whom the policy does not prorate', { hireDate: '2027-07-01' }, { prorateStarters: false }, 30],
  ['someone not yet hired', { hireDate: '2028-01-01' }, { prorateStarters: false }, 0],
  ['a leaver on 31 March', { endDate: '2027-03-31' }, {}, 7.5],
  ['a leaver whom the policy does not prorate', { endDate: '2027-03-31' }, { prorateLeavers: false }, 30],
  ['someone who left last year', { endDate: '2026-12-31' }, { prorateLeavers: false }, 0],
  ['a starter who leaves again', { hireDate: '2027-03-01', endDate: '2027-08-31' }, {}, 15],
  ['three days a week', { schedule: threeDays }, {}, 18],
  ['a part-timer whom the policy does not prorate', { schedule: threeDays }, { proratePartTime: false }, 30],
  ['the year of the seventh anniversary', {}, steps, 20],
  ['the year before it', { hireDate: '2021-01-01' }, steps, 30],
  [
    'an override, prorated',
    { schedule: threeDays, overrides: [{ firstYear: 2025, lastYear: null, daysPerYear: 35 }] },
    {},
    21,
  ],
  [
    'an override that has ended',
    { overrides: [{ firstYear: 2025, lastYear: 2026, daysPerYear: 35 }] },
    {},
    30,
  ],
  [
    'someone who went part time in the next year',
    { schedule: { ...threeDays, past: [{ ...fullTime, until: '2028-02-01', daysPerYear: 99 }] } },
    {},
    30,
  ],
])('grants %s', (_, employment, terms, days) => {
  expect(entitlement({ ...person, ...employment }, { ...noTerms, daysPerYear: 30, ...terms }, 2027)).toBe(
    days,
  );
});

it.each(['5', '5: 20, 15: 26', '5: 20; 5: 21', '5: 20.25', '5: 400'])(
  'does not read "%s" as service steps',
  (text) => {
    expect(parseServiceSteps(text)).toBeUndefined();
  },
);
