import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { jest } from '@jest/globals';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';

const CLIENT = { client_id: 'keelson', client_secret: 'the secret of the test client' };

/** A real OpenID Connect provider on loopback, whose login page asks only for an account's id. */
export class TestProvider {
  /** Claims by subject. */
  readonly accounts: Record<string, object> = {};
  issuer: string;
  private readonly server = createServer();
  private key: CryptoKey;

  /** Answers the settings that point the app at it. */
  async start(publicUrl: string, basePath = '') {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    // Another host name than the app's, so that the browser treats the two as different sites.
    this.issuer = `http://localhost:${(this.server.address() as any).port}`;
    this.key = (await generateKeyPair('RS256', { extractable: true })).privateKey;
    // It warns that it keeps its state in memory, and on Node 20 that it would like a later one.
    const warnings = jest.spyOn(console, 'warn').mockImplementation(() => {});
    const { default: Provider } = await import('oidc-provider');
    const provider = new Provider(this.issuer, {
      clients: [{ ...CLIENT, redirect_uris: [`${publicUrl}${basePath}/_keelson/oidc/callback`] }],
      jwks: { keys: [{ ...(await exportJWK(this.key)), kid: 'test' }] },
      cookies: { keys: ['test'] },
      pkce: { required: () => true },
      claims: {
        email: ['email', 'email_verified'],
        profile: ['name', 'preferred_username', 'groups', 'department'],
      },
      features: { devInteractions: { enabled: false } },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...this.accounts[sub] }) }),
      renderError: (context, error) => void (context.body = JSON.stringify(error)),
    });
    warnings.mockRestore();
    const handle = provider.callback();
    this.server.on('request', (request, response) =>
      request.url.startsWith('/interaction/')
        ? this.interact(provider, request, response)
        : handle(request, response),
    );
    return {
      KEELSON_PUBLIC_URL: publicUrl,
      KEELSON_OIDC_ISSUER: this.issuer,
      KEELSON_OIDC_CLIENT_ID: CLIENT.client_id,
      KEELSON_OIDC_CLIENT_SECRET: CLIENT.client_secret,
    };
  }

  async stop() {
    this.server.closeAllConnections();
    await once(this.server.close(), 'close');
  }

  /** An access token for the audience `keelson-api`, unless the claims say otherwise. */
  jwt(claims: object, key = this.key) {
    const now = Math.floor(Date.now() / 1000);
    return new SignJWT({ iss: this.issuer, aud: 'keelson-api', iat: now, exp: now + 600, ...claims })
      .setProtectedHeader({ alg: 'RS256', kid: 'test' })
      .sign(key);
  }

  private async interact(provider, request, response) {
    if (request.method === 'GET') {
      response.setHeader('content-type', 'text/html');
      return response.end(
        '<form method="post"><input name="account" aria-label="Account"><button>Log in</button>',
      );
    }
    const accountId = new URLSearchParams(await text(request)).get('account');
    if (!accountId) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope('openid email profile');
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  }
}
