import { peopleInCycles } from './reporting-lines.js';

it.each([
  ['a chain', { a: 'b', b: 'c', c: null }, []],
  ['someone who reports to themselves', { a: 'a', b: 'a' }, ['a']],
  ['a loop, but not those who only hang from it', { d: 'a', a: 'b', b: 'c', c: 'a' }, ['a', 'b', 'c']],
  ['two lines that meet', { a: 'c', b: 'c', c: 'elsewhere' }, []],
])('finds who is in a cycle in %s', (_, managerOf, expected) => {
  expect([...peopleInCycles(new Map(Object.entries(managerOf)))].sort()).toEqual(expected);
});
