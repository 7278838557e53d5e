import type { ListJson } from 'keelson/core';
import { z } from 'zod';
import type { Me, NewToken, SessionJson, SessionState, SignInOptions, TokenJson } from '../api.js';

const instant = z.iso.datetime();

export const sessionState: z.ZodType<SessionState> = z.object({
  endsIn: z.number(),
  extendable: z.boolean(),
});

export const me: z.ZodType<Me> = z.object({
  id: z.string(),
  name: z.string(),
  displayName: z.string(),
  permissions: z.array(z.string()),
  attributes: z.record(z.string(), z.string()),
  locale: z.string(),
  via: z.string(),
  authenticatedAt: instant.nullable(),
  fresh: z.boolean(),
  session: sessionState.nullable(),
});

export const session: z.ZodType<SessionJson> = z.object({
  id: z.uuid(),
  current: z.boolean(),
  address: z.string().nullable(),
  userAgent: z.string().nullable(),
  createdAt: instant,
  lastActiveAt: instant,
});

export const tokenKind = z.enum(['personal', 'agent']);

export const token = z.object({
  id: z.uuid(),
  kind: tokenKind,
  name: z.string(),
  createdAt: instant,
  expiresAt: instant,
  lastUsedAt: instant.nullable(),
}) satisfies z.ZodType<TokenJson>;

export const newToken: z.ZodType<NewToken> = token.extend({ token: z.string() });

export const signInOptions: z.ZodType<SignInOptions> = z.object({
  demoUsers: z.array(z.object({ name: z.string(), displayName: z.string(), description: z.string() })),
  provider: z.boolean(),
  loginUrl: z.string().optional(),
});

export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<ListJson<Item>> {
  return z.object({ items: z.array(item), nextCursor: z.null(), ignored: z.array(z.string()) });
}

/** A list that always fits on one page. */
export function wholeList<Item>(items: Item[]): ListJson<Item> {
  return { items, nextCursor: null, ignored: [] };
}
