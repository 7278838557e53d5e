import { spansOf, ticksFor } from './scale.js';

it.each([
  [[], [0, 1]],
  [
    [0, 0],
    [0, 1],
  ],
  [
    [1, 2],
    [0, 1, 2],
  ],
  [
    [57, 61],
    [0, 20, 40, 60, 80],
  ],
  [
    [0.3, 0.07],
    [0, 0.1, 0.2, 0.3],
  ],
  [
    [-3, 12],
    [-5, 0, 5, 10, 15],
  ],
])('gives %j the ticks %j', (values, ticks) => {
  expect(ticksFor(values)).toEqual(ticks);
});

it('stacks negative values below zero, and skips a missing one', () => {
  const series = [2, -1, null, 3].map((value) => ({ label: '', values: [value] }));
  expect(spansOf(series, true).map(({ start, end }) => `${start} to ${end}`)).toEqual([
    '0 to 2',
    '0 to -1',
    '2 to 5',
  ]);
});
