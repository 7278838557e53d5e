import { fires } from './fires.js';

const title = [{ field: 'title', old: 'a', new: 'b' }];
const changes = {
  create: { operation: 'create', fields: title },
  restore: { operation: 'restore', fields: [] },
  edit: { operation: 'update', fields: title },
  line: { operation: 'update', fields: [{ field: 'lines.0.title' }] },
  unseen: { operation: 'update', fields: [] },
  close: { operation: 'update', fields: title, transition: { name: 'close' } },
  firstApproval: { operation: 'update', fields: [], transition: { name: 'close', pending: true } },
  remind: { operation: 'update', fields: [], transition: { name: 'remind', from: 'open', to: 'open' } },
  delete: { operation: 'delete', fields: title },
};

it.each([
  [{ event: 'created' }, ['create', 'restore']],
  [{ event: 'changed' }, ['edit', 'line']],
  [{ event: 'changed', fields: ['title'] }, ['edit', 'close']],
  [{ event: 'changed', fields: ['lines'] }, ['line']],
  [{ event: 'changed', fields: ['line'] }, []],
  [{ event: 'transitioned' }, ['close', 'remind']],
  [{ event: 'transitioned', transition: 'close' }, ['close']],
  [{ event: 'deleted' }, ['delete']],
])('fires %j on %j', (condition: any, expected) => {
  expect(Object.keys(changes).filter((name) => fires(condition, changes[name]))).toEqual(expected);
});
