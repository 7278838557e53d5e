import { parseDecimal, showDecimal } from './decimal-text.js';

describe('a typed number', () => {
  it.each([
    ['1,234.56', '.', '1234.56'],
    ['1.234,56', ',', '1234.56'],
    ['1.234', ',', '1234'],
    ['1 234,5', ',', '1234.5'],
    ['-,5', ',', '-0.5'],
    ['.5', '.', '0.5'],
    ['12.', '.', '12'],
    ['90071992547409931.10', '.', '90071992547409931.10'],
  ] as const)('%s with the decimal mark "%s" is %s', (text, mark, expected) => {
    expect(parseDecimal(text, mark)).toBe(expected);
  });

  it.each([
    ['12,5', '.'],
    ['0,125', '.'],
    ['1,234.56', ','],
    ['ten', '.'],
    ['-', '.'],
  ] as const)('%s with the decimal mark "%s" is not guessed at', (text, mark) => {
    expect(parseDecimal(text, mark)).toBe(text);
  });

  it('reads back as it was shown', () => {
    expect(parseDecimal(showDecimal('1.234', ','), ',')).toBe('1.234');
  });
});
