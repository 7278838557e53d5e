import Sequencer from '@jest/test-sequencer';
import { needsSandbox } from './needs-sandbox.js';

/** A fresh clone has no timings, so Jest would go by file size, and start these too late. */
const LONGEST = /leaks\/(reference-app|offices)|first-run|fault-run|every-page|generated-screens|deployment/;

/** The sandbox leaks memory, so its specs come last: a worker that is replaced loses the modules that others share. */
const rankOf = ({ path }) => (LONGEST.test(path) ? 0 : needsSandbox(path) ? 2 : 1);

export default class extends Sequencer {
  sort(tests) {
    const ranks = new Map(tests.map((test) => [test, rankOf(test)]));
    return super.sort(tests).toSorted((a, b) => ranks.get(a) - ranks.get(b));
  }
}
