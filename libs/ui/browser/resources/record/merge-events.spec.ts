import { mergeEvents } from './merge-events.js';

const strand = (days, hasMore) => ({ items: days.map((day) => ({ at: `2027-03-${day}` })), hasMore });
const days = (events) => events.map(({ at }) => Number(at.slice(-2)));

describe('a merged timeline', () => {
  it('has the newest event first', () => {
    expect(days(mergeEvents([strand([25, 11], false), strand([20], false), strand([], false)]))).toEqual([
      25, 20, 11,
    ]);
  });

  it('holds back events that a page not yet loaded could come before', () => {
    expect(days(mergeEvents([strand([25, 11], false), strand([22, 20], true)]))).toEqual([25, 22, 20]);
  });
});
