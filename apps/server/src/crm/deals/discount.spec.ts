import { Money } from 'keelson/core';
import { discounted } from './discount.js';

it.each([
  ['1000.00 EUR', 0, '1000.00 EUR'],
  ['1000.00 EUR', '15.01', '849.90 EUR'],
  ['1000.00 EUR', 100, '0.00 EUR'],
  ['0.05 EUR', 10, '0.05 EUR'],
  ['0.04 EUR', 15, '0.03 EUR'],
  ['999 JPY', 1.15, '988 JPY'],
  ['90071992547409931.10 TRY', 50, '45035996273704965.55 TRY'],
])('takes from %s a discount of %s%%, exactly', (price, percent, net) => {
  const [amount, currency] = price.split(' ') as [string, string];
  expect(String(discounted(Money.of(amount, currency), percent))).toBe(net);
});
