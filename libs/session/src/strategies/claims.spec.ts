import { identityOf } from './claims.js';

const read = (claims: object, settings = {}) =>
  identityOf('issuer', 'subject', claims as never, {
    roles: [],
    groupsClaim: 'groups',
    trustEmail: false,
    ...settings,
  });

describe('identityOf', () => {
  it.each([
    [true, false, true],
    ['true', false, true],
    ['false', false, false],
    [undefined, false, false],
    [undefined, true, true],
    [false, true, false],
  ])('with email_verified %j and trustEmail %j, has the address: %j', (email_verified, trustEmail, has) => {
    expect(
      'a@example.com' === read({ email: 'a@example.com', email_verified }, { trustEmail }).verifiedEmail,
    ).toBe(has);
  });

  it.each([
    ['groups', { groups: ['staff', 'admins'] }, ['admin']],
    ['groups', { groups: 'admins' }, ['admin']],
    ['groups', { groups: ['not-admins'] }, []],
    ['realm_access.roles', { realm_access: { roles: ['admins'] } }, ['admin']],
    ['realm_access.roles', { realm_access: null }, []],
    ['https://example.com/groups', { 'https://example.com/groups': ['admins'] }, ['admin']],
  ])('finds roles at %s in %j', (groupsClaim, claims, roles) => {
    expect(read(claims, { groupsClaim, roles: [{ role: 'admin', value: 'admins' }] }).roles).toEqual(roles);
  });

  it('drops control characters from names, and ignores a name that is not text', () => {
    expect(read({ name: 'Ada\0\n', preferred_username: 7 })).toMatchObject({
      displayName: 'Ada',
      name: undefined,
    });
  });
});
