import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
/** No test measures speed, so each waits for as long as a busy machine may need. */
export const PATIENCE = { timeout: 300_000 };

/** The test fails if the page asks for anything beyond itself, opens a dialog or logs an error. */
export async function openPage(browser: Browser, address: string, options: BrowserContextOptions = {}): Promise<Page> {
  const isFile = address.startsWith('file:');
  const page = await browser.newPage({ offline: isFile, ...options });
  page.setDefaultTimeout(PATIENCE.timeout);
  const troubles: string[] = [];
  const isOwn = (url: string): boolean => /^(data|blob):/.test(url) || url.startsWith(address.replace(/#.*/, ''));
  page.on('request', (request) => isOwn(request.url()) || troubles.push(request.url()));
  page.on('console', (message) => {
    // A served page reports a failed request by itself.
    if (message.type() === 'error' && (isFile || !message.text().startsWith('Failed to load')))
      troubles.push(message.text());
  });
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('dialog', (dialog) => troubles.push(dialog.message()) && dialog.dismiss());
  onTestFinished(async () => {
    await page.close();
    expect(troubles).toEqual([]);
  });
  await page.goto(address);
  return page;
}

/** Waits until the texts of all that match are as expected. */
export function expectTexts(page: Page, selector: string, expected: unknown[]): Promise<void> {
  return expect.poll(() => page.locator(selector).allTextContents(), PATIENCE).toEqual(expected);
}

export async function accessibilityFaults(page: Page): Promise<string[]> {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core'), 'utf8'));
  type Violation = { id: string; nodes: { html: string; failureSummary: string }[] };
  const { violations } = await page.evaluate<{ violations: Violation[] }>('axe.run({ preload: false })');
  return violations.map(({ id, nodes: [first] }) => `${id}: ${first?.html} ${first?.failureSummary}`);
}
