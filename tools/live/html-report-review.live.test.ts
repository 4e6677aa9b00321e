import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { readRulings, review, run } from '@rehearse/platform';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { scratchFolder } from '../cli.js';
import { launchChromium } from './html-report/browser.js';
import { accessibilityFaults, expectTexts, openPage, PATIENCE, PHONE } from './html-report/page.js';
import { MARKUP, TARGETS, unclearRun } from './html-report/unclear-run.js';
import { canRun } from './service.js';

const containing = (text) => expect.stringContaining(text);

describe.skipIf(!canRun('reviewing a run in Chromium', 'chromium'))('reviewing a run in Chromium', () => {
  const [one, two] = [scratchFolder(), scratchFolder()];
  let browser: Browser;

  beforeAll(async () => {
    await unclearRun(one, 1);
    await unclearRun(two, 2);
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  const open = (folder, hash = '', options = {}) =>
    openPage(browser, pathToFileURL(join(folder, 'out/report.html')).href + hash, options);
  const ruled = (file) => readRulings(file).map((entry) => [entry.case, entry.ruling]);

  it('marks the words that a check rests on, links to them, and gives its basis', async () => {
    const page = await open(one, '#case=talk/hello');
    await expectTexts(page, '#cases mark.bad', [containing('set an alarm')]);
    expect(await page.textContent('#cases mark.bad')).not.toContain('Hello there');
    expect(await page.locator('.checks .bad .basis').allTextContents()).toEqual(['offline reader']);
    expect(await page.locator('.checks .basis').allTextContents()).toContain('fact');

    const link = page.locator('.checks .bad a');
    await link.click();
    const cited = '#cases li:focus:has(mark.bad) > small';
    await expectTexts(page, cited, [`${await link.textContent()} · assistant`]);
    await page.goto(new URL((await link.getAttribute('href')) as string, page.url()).href);
    await page.reload();
    await expectTexts(page, cited, [containing('assistant')]);
    expect(await page.textContent('.readings')).toMatch(/\d+ pass(es)? rests? on the offline reader. 2 unclear/);
  });

  it('takes rulings by keyboard, keeps them over a reload, and downloads a file that a run accepts', async () => {
    const page = await open(one, '#review');
    await expectTexts(page, '.position', ['Reading 1 of 3, 3 left']);
    await page.keyboard.press('r');
    expect(await page.textContent('#review blockquote p')).toContain(MARKUP);
    expect(await page.locator('#made, img').count()).toBe(0);
    await page.keyboard.press('w');
    expect(await page.textContent('.question')).toMatch(/disagree.*offline reader: wrong, model judge: right/);
    await page.keyboard.press('n');
    await page.keyboard.press('n');
    await page.reload();
    await expectTexts(page, '.position', ['Reading 2 of 3, 1 left']);
    await expectTexts(page, '#review [aria-pressed=true]', [containing('Wrong')]);

    // Typing in the search box must not trigger the ruling shortcuts.
    await page.keyboard.press('/');
    await page.keyboard.type('enjoy your');
    await page.locator('#cases summary').click();
    await page.locator('#cases .checks > .good').getByRole('button', { name: 'Wrong' }).first().click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: 'Download 3 rulings' }).click(),
    ]);
    const rulings = join(one, 'downloaded.yaml');
    await download.saveAs(rulings);
    expect(ruled(rulings)).toEqual([
      ['talk/joke', 'right'],
      ['talk/rhyme', 'wrong'],
      ['talk/hello', 'wrong'],
    ]);
    const again = { paths: [join(one, 'suite.json')], rejudge: join(one, 'out'), outDir: join(one, 'again') };
    expect((await run({ ...again, config: false, rulings })).summary).toMatchObject({ passed: 2, failed: 2 });
  });

  it('when served, writes each ruling and shows the verdict judged again, or says that it could not', async () => {
    const rulings = join(one, 'rulings.yaml');
    const served = await review({ results: join(one, 'out'), rulings });
    onTestFinished(served.close);
    const page = await openPage(browser, `${served.url}#review`);
    expect(await page.textContent('h1')).toMatch(/^FAIL/);
    for (const key of 'rrr') await page.keyboard.press(key);
    await expectTexts(page, 'h1', [containing('PASS 4 of 4 cases passed')]);
    await expectTexts(page, '.judged', [containing('PASS')]);
    await page.keyboard.press('n');
    await expectTexts(page, '.place .badge', ['ruled on before']);
    expect(ruled(rulings).map(([, ruling]) => ruling)).toEqual(['right', 'right', 'right']);

    await page.goto(`${served.url}#case=talk/hello`);
    await page.reload();
    await page.locator('.checks li:has(.badge:text("ruling"))').getByRole('button', { name: 'Wrong' }).click();
    await expectTexts(page, 'h1', [containing('FAIL 1 of 4')]);
    await expectTexts(page, '#cases button:focus[aria-pressed=true]', ['Wrong']);

    const saved = readFileSync(rulings, 'utf8');
    writeFileSync(rulings, `${saved}  - [`);
    await page.getByRole('link', { name: 'Review' }).click();
    await page.keyboard.press('w');
    await expect
      .poll(() => page.locator('#review .problem').first().textContent(), PATIENCE)
      .toMatch(/not saved.*rulings.yaml/);
    await expectTexts(page, '.verdict .problem', [containing('leaves out new rulings')]);
    await expectTexts(page, '.position', [containing('all ruled on')]);
    writeFileSync(rulings, saved);
    await served.close();
    await page.keyboard.press('w');
    await expect
      .poll(() => page.locator('#review .problem').first().textContent(), PATIENCE)
      .toContain('no longer running');
    await page.goto(`${served.url}#case=talk/hello`);
    const check = '.checks li:has(.badge:text("ruling"))';
    await page.locator(check).getByRole('button', { name: 'Right' }).click();
    await expectTexts(page, `${check} .problem`, [containing('not saved')]);
    expect(readFileSync(rulings, 'utf8')).toBe(saved);
  });

  it('gives each target a headline, lists where they differ, and sets their transcripts side by side', async () => {
    const page = await open(two);
    await expectTexts(page, '.target > p:first-child', [`FAIL ${TARGETS[0]}`, `NO VERDICT ${TARGETS[1]}`]);
    await expectTexts(page, '#differences td', ['#2 Hello', 'failed', 'passed']);
    await page.locator('#differences td a').first().click();
    await expectTexts(page, '.beside > div', [
      expect.stringMatching(/failed.*7b.*set an alarm/s),
      expect.stringMatching(/passed.*14b.*Hello there\.$/s),
    ]);
    await page.getByRole('link', { name: '2 passed' }).click();
    await expectTexts(page, '#cases .origin', [TARGETS[1], TARGETS[1]]);
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  it('says which other cases a ruling reaches, and how many rulings the unclear readings take', async () => {
    const page = await open(two, '#review');
    expect(await page.textContent('.readings')).toMatch(/4 unclear readings.*takes 2 rulings/);
    await expectTexts(page, '.place a, .others a', TARGETS.map(containing));
  });

  it("fits a phone in the dark, with the targets' whole names", async () => {
    const page = await open(two, '#case=talk/hello', { ...PHONE, colorScheme: 'dark' });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    const cut = await page
      .locator('.origin, .scrolling:has(.stacked)')
      .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent));
    expect(cut).toEqual([]);
    expect(await accessibilityFaults(page)).toEqual([]);
  });
});
