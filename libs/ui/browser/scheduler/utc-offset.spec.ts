import { utcOffset } from './utc-offset.js';

it.each([
  [0, 'UTC+0'],
  [180, 'UTC+3'],
  [345, 'UTC+5:45'],
  [-210, 'UTC−3:30'],
])('names a zone %i minutes ahead %s', (minutes, name) => {
  expect(utcOffset(minutes)).toBe(name);
});
