import { withReturn } from './with-return.js';

const PAGE = 'https://hr.example.com/r/employees?q=a&sign_in_error=failed';

it.each([
  ['/login', 'https://hr.example.com/login?return_to=%2Fr%2Femployees%3Fq%3Da'],
  ['/oauth2/start?rd={return_to}', '/oauth2/start?rd=%2Fr%2Femployees%3Fq%3Da'],
  [
    'https://sso.example.com/?app=hr',
    'https://sso.example.com/?app=hr&return_to=https%3A%2F%2Fhr.example.com%2Fr%2Femployees%3Fq%3Da',
  ],
])('has %s lead back to the page, without the last error', (address, expected) => {
  expect(withReturn(address, PAGE)).toBe(expected);
});
