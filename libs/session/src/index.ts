export type * from './api.js';
export { Accounts, type InlineLookup } from './accounts.js';
export { Credentials } from './credentials/credentials.js';
export type { Identity } from './identity.js';
export { SessionModule } from './session.module.js';
export type {
  JwtOptions,
  OidcOptions,
  PassportStrategy,
  ProxyOptions,
  RequestStrategy,
  RoleRule,
  SessionOptions,
} from './session.options.js';
