import fc from 'fast-check';
import { pageWithin } from './page-within.js';

const ORIGIN = 'https://hr.example.com';

describe('pageWithin', () => {
  it.each([
    ['/hr/r/employees?q=a#top', '/hr/r/employees?q=a#top'],
    ['/hr', '/hr'],
    [`${ORIGIN}/hr/inbox`, '/hr/inbox'],
    [undefined, '/hr/'],
    ['/hr-wiki', '/hr/'],
    ['/hr/../wiki', '/hr/'],
    ['/hr/%2e%2e/wiki', '/hr/'],
    [`${ORIGIN}.other.example/hr/inbox`, '/hr/'],
    [`${ORIGIN}@other.example/hr/inbox`, '/hr/'],
    ['javascript:alert(1)', '/hr/'],
    [`/hr/${'a'.repeat(3000)}`, '/hr/'],
  ])('leads %s to %s', (address, page) => {
    expect(pageWithin(address, ORIGIN, '/hr')).toBe(page);
  });

  it('never leads a browser to another site', () => {
    const piece = fc.constantFrom(
      '/',
      '//',
      '\\',
      '.',
      '..',
      '\t',
      '\n',
      '@',
      ':',
      '%2f',
      'https:',
      'other.example',
      ORIGIN,
    );
    const staysHere = (pieces: string[]) =>
      new URL(pageWithin(pieces.join(''), ORIGIN), ORIGIN).origin === ORIGIN;
    fc.assert(fc.property(fc.array(piece, { maxLength: 6 }), staysHere), { seed: 7, numRuns: 3000 });
  });
});
