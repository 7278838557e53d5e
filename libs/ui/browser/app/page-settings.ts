function metaTag(name: string): HTMLMetaElement | null {
  return document.querySelector(`meta[name="${name}"]`);
}

/** What the server wrote into the page, since the CSP allows no inline script. */
export const pageSettings = {
  appName: metaTag('application-name')?.content ?? 'Keelson',
  /** The prefix of the server's routes, such as `/hr`, or empty. */
  basePath: metaTag('keelson-base')?.content ?? '',
  /** The prefix of the browser's routes: the base path, and where the UI is mounted below it. */
  uiPath: metaTag('keelson-ui')?.content ?? '',
  buildId: metaTag('keelson-build')?.content ?? '',
  styleNonce: metaTag('keelson-nonce')?.nonce ?? '',
};
