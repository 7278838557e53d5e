import { readListState, sortedBy, toParameters } from './list-state.js';

describe("a list's state", () => {
  it('comes back whole from the address', () => {
    const state = {
      q: 'ışık & co',
      filters: [{ field: 'manager.name', operator: 'contains', value: 'a=b,c' }],
      sort: ['-hireDate', 'name'],
      group: 'office',
      columns: ['name', 'office'],
    };
    expect(readListState(toParameters(state).toString())).toEqual(state);
  });

  it("passes on none of the address's other parameters, which the API would refuse", () => {
    expect(toParameters(readListState('?utm_source=mail&q=ada')).toString()).toBe('q=ada');
  });

  it.each([
    [['name'], 'name', false, ['-name']],
    [['-name'], 'name', false, ['name']],
    [['name'], 'city', false, ['city']],
    [['name'], 'city', true, ['name', 'city']],
    [['name', 'city'], 'name', true, ['-name', 'city']],
  ])('sorted by %j, a click on %s (shift: %s) gives %j', (sort, field, shift, expected) => {
    expect(sortedBy(sort, field, shift)).toEqual(expected);
  });
});
