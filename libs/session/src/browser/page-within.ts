const MAX_LENGTH = 2000;

/** The address as a path, if a browser would resolve it to a page under `root`. Otherwise the root itself. */
export function pageWithin(address: string | undefined, origin = 'http://app.invalid', root = ''): string {
  const home = `${root}/`;
  if (!address || !URL.canParse(address, origin)) return home;
  const { href, pathname } = new URL(address, origin);
  const page = href.slice(origin.length);
  // `/.//host` resolves to the path `//host`, which a redirect would read as another site.
  const isInside = href.startsWith(`${origin}/`) && !page.startsWith('//') && `${pathname}/`.startsWith(home);
  return isInside && page.length <= MAX_LENGTH ? page : home;
}
