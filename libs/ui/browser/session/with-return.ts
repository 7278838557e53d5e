const PLACEHOLDER = '{return_to}';

/** A sign-in address that leads back to a page: by its path, or by its whole address if it is on another site. */
export function withReturn(address: string, page: string): string {
  const back = new URL(page);
  back.searchParams.delete('sign_in_error');
  const url = new URL(address, back);
  const returnTo = url.origin === back.origin ? back.href.slice(back.origin.length) : back.href;
  if (address.includes(PLACEHOLDER)) return address.replace(PLACEHOLDER, encodeURIComponent(returnTo));
  url.searchParams.set('return_to', returnTo);
  return url.href;
}
