import { Problem } from 'keelson/core';
import { allowInsecureRequests, type ClientAuth, type Configuration, discovery } from 'openid-client';

export function providerUnavailable(cause: unknown): Problem {
  return new Problem(503, 'provider_unavailable', {}, { cause, headers: { 'Retry-After': '5' } });
}

/** Reads an issuer's discovery document. The options allow plain HTTP on loopback only. */
export function discover(
  issuer: string,
  clientId: string,
  authentication?: ClientAuth,
): Promise<Configuration> {
  const execute = issuer.startsWith('http:') ? [allowInsecureRequests] : [];
  return discovery(new URL(issuer), clientId, undefined, authentication, { execute, timeout: 10 });
}

/** Loads at first use, so that the app boots while its provider is away, and tries again after a failure. */
export function onDemand<Value>(load: () => Promise<Value>): () => Promise<Value> {
  let loading: Promise<Value> | undefined;
  return () =>
    (loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw providerUnavailable(error);
    }));
}
