export type TokenKind = 'personal' | 'agent';

/** The caller's browser session. Times are relative, since the browser's clock may be wrong. */
export interface SessionState {
  /** Seconds until the session ends, unless there is input. */
  endsIn: number;
  /** False once the absolute limit is the nearer one, when a keepalive gains nothing. */
  extendable: boolean;
}

/** `GET /_keelson/me`. */
export interface Me {
  id: string;
  name: string;
  displayName: string;
  permissions: string[];
  attributes: Record<string, string | undefined>;
  locale: string;
  via: string;
  authenticatedAt: string | null;
  /** Whether the sign-in is recent enough for actions that need re-authentication. */
  fresh: boolean;
  session: SessionState | null;
}

export interface SessionJson {
  id: string;
  current: boolean;
  address: string | null;
  userAgent: string | null;
  createdAt: string;
  lastActiveAt: string;
}

export interface TokenJson {
  id: string;
  kind: TokenKind;
  name: string;
  createdAt: string;
  expiresAt: string;
  lastUsedAt: string | null;
}

/** The only answer that ever holds the token. */
export interface NewToken extends TokenJson {
  token: string;
}

export interface DemoUserJson {
  name: string;
  displayName: string;
  description: string;
}

/** `GET /_keelson/sign-in/options`: what the sign-in page can offer. */
export interface SignInOptions {
  demoUsers: DemoUserJson[];
  /** Whether `GET /_keelson/sign-in` leads somewhere. */
  provider: boolean;
  loginUrl?: string;
}

/** Why `/_keelson/sign-in` came back without a session. It is the parameter `sign_in_error` of the page. */
export type SignInError = 'refused' | 'failed' | 'provider_unavailable' | 'no_identity';

/** `modules.session` in the meta. */
export interface SessionMeta {
  idleSeconds: number;
  warningSeconds: number;
  loginUrl?: string;
  logoutUrl?: string;
  reauthUrl?: string;
  tokenKinds: TokenKind[];
}
