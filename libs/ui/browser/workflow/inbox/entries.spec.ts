import type { InboxCardJson } from '#api/workflow';
import { entriesOf, keyOf } from './entries.js';

const card = (id: number, version = 1) => ({ resource: 'claims', id, version }) as InboxCardJson;

function shown(waiting: InboxCardJson[], ...answers: [id: number, index: number, ok: boolean][]) {
  const answered = answers.map(([id, index, ok]) => ({
    card: card(id),
    index,
    outcome: { ok, message: '' },
  }));
  const entries = entriesOf(waiting, new Map(answered.map((each) => [keyOf(each.card), each])));
  return entries.map(({ card: { id }, open, outcome }) => [id, open, outcome?.ok]);
}

it('keeps answered cards in their places after they leave the inbox', () => {
  expect(shown([card(2)], [3, 2, false], [1, 0, true])).toEqual([
    [1, false, true],
    [2, true, undefined],
    [3, false, false],
  ]);
});

it('closes an approved card before the inbox has loaded again, and opens it if it comes back', () => {
  expect(shown([card(1)], [1, 0, true])).toEqual([[1, false, true]]);
  expect(shown([card(1, 4)], [1, 0, true])).toEqual([[1, true, undefined]]);
});

it('leaves a card open beside the reason why it failed', () => {
  expect(shown([card(1, 2)], [1, 0, false])).toEqual([[1, true, false]]);
});
