import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { chromium as chromiumPath } from './parts.js';

const require = createRequire(import.meta.url);
const AXE = require.resolve('axe-core/axe.min.js');

/** `describe`, but reported as skipped on a machine without Chromium. */
export const describeInBrowser = chromiumPath ? describe : describe.skip;

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 360, height: 740 };

export interface VisitOptions extends BrowserContextOptions {
  /** A demo user to sign in as. */
  as?: string;
  /** A route of the browser app. */
  path?: string;
}

/**
 * Starts one Chromium for the surrounding `describe`, and gives the function that opens a page in it.
 * Each page has its own cookies and storage, and is closed after the test. An uncaught error or a
 * violation of the CSP on any of them fails that test.
 */
export function useBrowser(appUrl: () => string): (options?: VisitOptions) => Promise<Page> {
  let browser: Browser;
  const faults: string[] = [];

  beforeAll(async () => {
    const { chromium } = require('playwright-core') as typeof import('playwright-core');
    // A page is closed before the optimising compilers have earned back their time.
    const args = ['--disable-gpu', '--js-flags=--no-turbofan --no-maglev'];
    browser = await chromium.launch({ executablePath: chromiumPath, args });
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  return async ({ as, path = '/', ...options } = {}) => {
    const context = await browser.newContext({
      baseURL: appUrl(),
      viewport: DESKTOP,
      locale: 'en-GB',
      reducedMotion: 'reduce',
      ...options,
    });
    // Generous, since a busy machine is no reason for a test to fail.
    context.setDefaultTimeout(60_000);
    context.on('weberror', (error) => faults.push(String(error.error().stack)));
    context.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) faults.push(message.text());
    });

    if (as) {
      const signIn = await context.request.post(`${appUrl()}/_keelson/dev/sign-in`, { data: { user: as } });
      if (!signIn.ok()) throw new Error(`Could not sign in as ${as}: ${await signIn.text()}`);
    }
    const page = await context.newPage();
    await page.goto(appUrl() + path);
    return page;
  };
}

/** Waits until the page has its heading and nothing on it is loading. */
export async function settled(page: Page): Promise<void> {
  await page.waitForFunction(
    () => document.querySelector('h1') && !document.querySelector('[aria-busy=true]'),
  );
}

/** Picks an option of a select, by the labels that the user sees. */
export async function choose(page: Page, label: string, option: string): Promise<void> {
  const input = page.getByRole('combobox', { name: label, exact: true });
  await input.click();
  if (await input.isEditable()) await input.fill(option);
  await page.getByRole('option', { name: option, exact: true }).click();
}

export async function expectAccessible(page: Page): Promise<void> {
  // Evaluated rather than added as a script, which the CSP would refuse.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(readFileSync(AXE, 'utf8'));
  const findings = await page.evaluate(async () => {
    // Text that is fading in has too little contrast.
    const ending = document.getAnimations().filter((animation) => animation instanceof CSSTransition);
    await Promise.allSettled(ending.map((animation) => animation.finished));
    const { violations } = await (window as any).axe.run({ resultTypes: ['violations'] });
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.map((node) => `${location.pathname} ${id}: ${node.html} ${node.failureSummary}`),
      );
  });
  expect(findings).toEqual([]);
}

export async function expectNoOverflow(page: Page): Promise<void> {
  const excess = await page.evaluate(
    () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
  );
  expect({ url: page.url(), excess }).toEqual({ url: page.url(), excess: 0 });
}
