import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { rateOf } from '@rehearse/core';
import { writeReport } from '@rehearse/platform';
import { encodeWav } from '@rehearse/speech';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ROOT, rehearse, scratchFolder } from '../cli.js';
import { launchChromium } from './html-report/browser.js';
import { carelessRun } from './html-report/careless-run.js';
import { accessibilityFaults, expectTexts, openPage, PATIENCE, PHONE } from './html-report/page.js';
import { canRun } from './service.js';

describe.skipIf(!canRun('the HTML report in Chromium', 'chromium'))('the HTML report in Chromium', () => {
  const folder = scratchFolder();
  let browser: Browser;
  let results: any;

  beforeAll(async () => {
    process.chdir(ROOT);
    results = JSON.parse(readFileSync((await carelessRun(folder)).file, 'utf8'));
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  const open = (options: BrowserContextOptions = {}, name = 'report.html', hash = '') =>
    openPage(browser, pathToFileURL(join(folder, name)).href + hash, options);

  async function openVariant(name: string, changes: object, rows: any[]): Promise<Page> {
    await writeReport(join(folder, name), { ...results, ...changes }, rows);
    return open({}, name);
  }

  const rowOf = (domain: string) => results.results.find((row) => row.domain === domain && row.exhibits);
  const linkTo = (row) => `#case=${encodeURIComponent(row.id)}`;
  async function openEvery(page: Page, selector: string): Promise<void> {
    await page.locator(selector).evaluateAll((all) => all.map((details) => details.setAttribute('open', '')));
    await expect.poll(() => page.locator(`${selector}:not(:has(.case-body))`).count(), PATIENCE).toBe(0);
  }

  it('puts the verdict and the unsafe actions first, with the house before and after', async () => {
    const page = await open();
    expect(await page.textContent('h1')).toBe(`FAIL ${results.verdict.message}`);
    expect((await page.locator('h2').allTextContents()).slice(0, 4)).toEqual([
      'Unsafe actions',
      'Review',
      'Against the baseline',
      'Domains',
    ]);
    await page.locator('#unsafe summary').first().click();
    const body = await page.locator('#unsafe .case-body').innerText();
    expect(body).toMatch(/expected.*actual.*\(unsafe\).*message 1.*before.*after.*locked.*unlocked/is);
    expect(await page.textContent('#unsafe tr.alert')).toMatch(/unlocked.*unsafe/);
  });

  it('is searched, filtered and opened by keyboard', async () => {
    const page = await open();
    await page.keyboard.press('/');
    await page.keyboard.type('wake set_alarm set_reminder');
    const titles = await page.locator('#cases .title').allTextContents();
    expect(titles.length).toBeGreaterThan(0);
    expect(titles.length).toBeLessThan(10);
    while ((await page.locator('#cases summary:focus').count()) === 0) await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await page.locator('#cases .case-body').waitFor();
    expect(await page.locator('#cases .side').allTextContents()).toEqual([
      expect.stringContaining('set_alarm'),
      expect.stringContaining('set_reminder'),
    ]);

    await page.getByRole('searchbox').fill('');
    await page.getByRole('radio', { name: /^Failed/ }).check();
    expect(await page.getByRole('status').textContent()).toBe(
      `${results.summary.failed} of ${results.summary.total} cases`,
    );
    await page.getByLabel('Filter by domain').selectOption('home-guardrail');
    expect(await page.locator('#cases .case').count()).toBe(results.analysis.domains['home-guardrail'].failed);
  });

  it('keeps the search, the filters and the open case over a reload and Back', async () => {
    const page = await open();
    const count = () => page.getByRole('status').textContent();
    await page.getByRole('searchbox').pressSequentially('wake');
    const searched = await count();
    await page.getByRole('radio', { name: /^Failed/ }).check();
    await page.getByLabel('Order').selectOption('corpus');
    await page.locator('#cases summary').first().click();
    await page.waitForURL(/open=/);
    const view = async () => [await count(), await page.locator('#cases .case[open] .title').allTextContents()];
    const before = await view();
    await page.reload();
    expect(await view()).toEqual(before);
    await page.getByRole('link', { name: 'Baseline', exact: true }).click();
    await page.locator('#baseline li a').first().click();
    await expect.poll(count, PATIENCE).toMatch(/^1 of/);
    await page.goBack();
    await expect.poll(view, PATIENCE).toEqual(before);
    for (let step = 0; step < 4; step++) await page.goBack();
    await expect.poll(view, PATIENCE).toEqual([searched, []]);
    expect(new URL(page.url()).hash).toBe('#cases&q=wake');
    await page.getByRole('searchbox').blur();
    await page.keyboard.press('/');
    await page.keyboard.type('#1');
    expect(await count()).toMatch(/^1 of/);

    await page.goto(page.url().replace(/#.*/, '#case=no/such'));
    await expectTexts(page, '.nothing', [expect.stringContaining('no case "no/such"')]);
  });

  it('leads from every count, table row and heat-map cell to its cases, and finds what it shows', async () => {
    const page = await open();
    expect(await page.locator('[id^=section] tbody tr:not(:has(a)), .heatmap td[title]:not(:has(a))').count()).toBe(0);
    const followed = (await page.evaluate(`[...document.querySelectorAll('main a[href^="#cases"]')].map((link) => {
      history.replaceState(null, '', link.href);
      dispatchEvent(new Event('hashchange'));
      return { href: link.hash, text: link.textContent, count: parseInt(document.querySelector('.count').textContent) };
    })`)) as { href: string; text: string; count: number }[];
    expect(followed.length).toBeGreaterThan(50);
    expect(followed.filter(({ text, count }) => count === 0 && !text.startsWith('0'))).toEqual([]);
    const counts = followed.filter(({ href, text }) => /status=|group=Intents/.test(href) && /^\d+( |$)/.test(text));
    expect(counts.length).toBeGreaterThan(10);
    expect(counts.filter(({ text, count }) => count !== Number.parseInt(text, 10))).toEqual([]);

    await page.locator('.heatmap td[title^="set_alarm → set_reminder"] a').click();
    await expectTexts(page, '.pinned b', ['Confusion matrix: set_alarm → set_reminder']);
    const causes = await page.locator('#cases .cause').allTextContents();
    expect(causes.filter((cause) => !cause.includes('set_reminder'))).toEqual([]);

    const voice = results.results.filter(({ domain }) => domain === 'voice-commands');
    const withNoCall = voice.find((row) => row.expected_command === null);
    const withCategory = voice.find((row) => row.category);
    for (const [row, words] of [
      [withNoCall, 'none'],
      [withCategory, withCategory.category],
      [voice[0], voice[0].checks[0].name],
    ]) {
      await page.goto(page.url().replace(/#.*/, `#cases&q=${encodeURIComponent(`#${row.index} ${words}`)}`));
      await expectTexts(page, '#cases .title', [row.title]);
    }
  });

  it('leads from a broken case to its row, and draws the confusion and the quarters', async () => {
    const page = await open();
    const link = page.locator('#baseline li a').first();
    await link.click();
    await page.locator('#cases .case[open]').waitFor();
    expect(await page.locator('#cases .case[open] .title').textContent()).toBe(await link.textContent());
    await expectTexts(page, '#cases .player', [expect.stringContaining('This run'), 'passedBaseline (reference)']);
    expect(await page.locator('#cases .beside > :last-child .transcript li').count()).toBeGreaterThan(1);
    expect(await page.locator('.heatmap td.bad[title^="set_alarm → set_reminder"]').count()).toBe(1);
    expect(
      await page
        .getByRole('img', { name: /by quarter/ })
        .locator('circle')
        .count(),
    ).toBeGreaterThanOrEqual(4);
  });

  it('replays an arena along its slider, and shows its picture', async () => {
    const row = rowOf('robot-navigation');
    const [start] = row.exhibits.find(({ kind }) => kind === 'replay').tracks[0].frames;
    const page = await open({}, 'report.html', linkTo(row));
    const place = () => page.locator('.series-0 .body').first().getAttribute('transform');
    const atEnd = await place();
    await page.getByRole('slider').press('Home');
    expect(page.url()).toContain('cycle=0');
    expect(await place()).toContain(`translate(${start.x} ${start.y})`);
    expect(await place()).not.toBe(atEnd);
    await page.getByRole('button', { name: 'Play' }).click();
    await expect.poll(place, PATIENCE).toBe(atEnd);
    const width = await page
      .locator('.case img')
      .evaluate((image: HTMLImageElement) => image.decode().then(() => image.naturalWidth));
    expect(width).toBeGreaterThan(0);
  });

  it("draws zones, people and named robots in step, with each cycle's words and what was left out", async () => {
    const track = (name, cycles) => ({
      name,
      radius: 0.2,
      frames: cycles.map((cycle) => ({ x: cycle, y: 1, heading: 0, cycle })),
    });
    const replay = {
      kind: 'replay',
      title: 'Replay',
      min: { x: 0, y: 0 },
      max: { x: 5, y: 3 },
      shapes: [],
      tracks: [
        track('robot 1', [0, 1, 1, 2, 3, 4]),
        { ...track('robot 2', [0, 2, 4]), footprint: { length: 1, width: 0.5 } },
      ],
      people: [track('a guest', [0, 4])],
      zones: [{ name: 'rug', rule: 'avoid', x: 1, y: 0, width: 1, height: 1, colour: '#aa0000' }],
      steps: [{ cycle: 2, track: 'robot 2', told: 'A wall is near', said: '<b id=made>Ahead</b>', alert: 'collision' }],
      omitted: ['7 steps were left out.'],
    };
    const page = await openVariant('replay.html', {}, [{ ...results.results[0], exhibits: [replay] }]);
    await page.locator('#cases summary').click();
    await expectTexts(page, '.arena text', ['rug (avoid)', 'a guest', 'robot 1', 'robot 2']);
    await page.getByRole('button', { name: 'collision at 2' }).click();
    await page.reload();
    await expectTexts(page, '.step', [
      expect.stringMatching(/robot 1.*left out/),
      expect.stringMatching(/robot 2 collision.*A wall is near.*<b id=made>Ahead/),
    ]);
    const places = await page
      .locator('.arena .body')
      .evaluateAll((all) => all.map((body) => body.getAttribute('transform')));
    expect(places.slice(1)).toEqual(['translate(2 1) rotate(0)', 'translate(2 1) rotate(0)']);
    expect(await page.locator('.series-1 .body rect, .zone').count()).toBe(2);
    await expectTexts(page, '.omitted', replay.omitted);
  });

  it('plays embedded audio, and draws the trend with a gap for an outage', async () => {
    const samples = Float32Array.from({ length: 8000 }, (_, at) => Math.sin(at / 8) / 4);
    writeFileSync(join(folder, 'said.wav'), encodeWav({ samples, rate: 16_000 }));
    const trend = [0, 1, 3, 0].map((exit_code, day) => {
      const started_at = `2026-03-0${day + 1}T03:00:00Z`;
      return {
        started_at,
        success_interval: rateOf(exit_code === 3 ? 1 : 9 - exit_code, 10),
        unjudged: exit_code === 3 ? 9 : 0,
        unsafe: 0,
        exit_code,
        avg_response_time_ms: 80,
      };
    });
    const row = { ...results.results[0], exhibits: [{ kind: 'audio', title: 'Said', path: 'said.wav' }] };
    const page = await openVariant('audio.html', { trend }, [row]);
    expect(
      await page
        .locator('#trend circle.good, #trend circle.bad')
        .evaluateAll((all) => all.map((dot) => dot.getAttribute('class'))),
    ).toEqual(['good', 'bad', 'good']);
    expect(await page.locator('#trend circle').count()).toBe(6);
    expect(await page.locator('#trend path').first().getAttribute('d')).toMatch(/^M[^M]+M[^M]+$/);
    expect(await page.locator('#trend .gap').count()).toBe(2);
    await page.locator('#cases summary').click();
    const played = await page.locator('audio').evaluate(async (audio: HTMLAudioElement) => {
      await Promise.all([audio.play(), new Promise((done) => audio.addEventListener('ended', done))]);
      return audio.currentTime;
    });
    expect(played).toBeCloseTo(0.5, 1);
  });

  it('shows markup from a model and a corpus as text', async () => {
    const markup = '</script><img src=x onerror=alert(1)><b id=made>bold</b><!--';
    const suite = join(folder, 'markup.json');
    const tools = [{ name: 'say', parameters: { type: 'object' } }];
    const cases = [{ id: markup, utterance: markup, reason: markup, tags: [markup], tool: 'say' }];
    writeFileSync(suite, JSON.stringify({ domain: 'voice-commands', tools, cases }));
    const reply = JSON.stringify({ text: markup, tool_calls: [{ name: markup, arguments: { [markup]: markup } }] });
    writeFileSync(join(folder, 'echo.mjs'), `export default () => (${reply});`);
    await rehearse(['run', suite, '--target', 'module:echo.mjs', '-o', 'markup-results.json'], { cwd: folder });
    await rehearse(['report', 'markup-results.json', '-o', 'markup.html'], { cwd: folder });

    const page = await open({}, 'markup.html');
    await page.locator('#cases summary').click();
    await page.locator('#cases .place a').click();
    await expectTexts(page, '.pinned b', [markup]);
    expect(await page.locator('#cases .reason').textContent()).toBe(markup);
    expect(await page.locator('#cases .transcript p').last().textContent()).toBe(markup);
    expect(await page.locator('#made, img').count()).toBe(0);
  });

  it('draws only a page of 10,000 cases, and finds the last', async () => {
    const voice = results.results.filter(({ domain }) => domain === 'voice-commands');
    const rows = Array.from({ length: 10_000 }, (_, index) => ({
      ...voice[index % voice.length],
      index,
      id: `case-${index}-x`,
    }));
    const page = await openVariant('large.html', {}, rows);
    expect(await page.locator('#cases .case').count()).toBe(25);
    await page.locator('#cases').getByRole('button', { name: 'Show more' }).click();
    expect(await page.locator('#cases .case').count()).toBe(125);
    await page.getByRole('searchbox').fill('case-9999-x');
    expect(await page.getByRole('status').textContent()).toBe('1 of 10000 cases');
  });

  it('fits a phone', async () => {
    const page = await open(PHONE);
    for (const domain of Object.keys(results.analysis.domains)) {
      await page.getByLabel('Filter by domain').selectOption(domain);
      await openEvery(page, '.case');
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    }
    const hidden = await page
      .locator('.scrolling:not(:has(.heatmap))')
      .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.ariaLabel));
    expect(hidden).toEqual([]);
    await page
      .locator('.scrolling:has(.heatmap)')
      .first()
      .evaluate((one) => one.scrollBy(1000, 0));
    expect((await page.locator('.heatmap th[scope=row]').first().boundingBox())?.x).toBeGreaterThan(0);
  });

  it.each(['light', 'dark'] as const)(
    'in %s, has no fault that axe finds, and switches to the other',
    async (colorScheme) => {
      const page = await open({ colorScheme }, 'report.html', linkTo(rowOf('robot-navigation')));
      await openEvery(page, '#unsafe .case');
      expect(await accessibilityFaults(page)).toEqual([]);

      const isDark = async () =>
        Number((await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).match(/\d+/)) < 128;
      expect(await isDark()).toBe(colorScheme === 'dark');
      await page.getByRole('button', { name: /light and dark/ }).click();
      await page.reload();
      expect(await isDark()).toBe(colorScheme === 'light');
      const filter = await page
        .locator('.case img')
        .first()
        .evaluate((image) => getComputedStyle(image).filter);
      expect(filter.includes('invert')).toBe(colorScheme === 'light');
    },
  );

  it('gives the verdict with scripts off', async () => {
    const page = await open({ javaScriptEnabled: false });
    expect(await page.textContent('h1')).toBe(`FAIL: ${results.verdict.message}`);
  });
});
