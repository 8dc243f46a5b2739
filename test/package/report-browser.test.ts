import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { writeSampleLog } from '../../bench/report/sample-log.mjs';
import { loggedProject, recordsFilledWith, runCommand } from '../support/audit.js';

const MARKUP = `"'></title></code></svg><img src=x onerror="document.title='ran'"><script>document.title='ran'</script>&amp;`;
const OFFLINE = ['--disable-background-networking', '--disable-component-update', '--disable-quic', '--disable-sync'];

let browser;

beforeAll(async () => {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) =>
    ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)),
  );
  const executablePath = paths.find((path) => existsSync(path));
  if (!executablePath) throw new Error('This test needs chromium on PATH.');
  browser = await chromium.launch({ executablePath, args: OFFLINE });
});

afterAll(() => browser?.close());

async function openReport(place, options) {
  expect((await runCommand(place, ['report', '--html', 'report.html'])).status).toBe(0);
  const page = await browser.newPage(options);
  const [requests, messages] = [[], []];
  page.on('request', (request) => requests.push(request.url()));
  page.on('console', (message) => messages.push(message.text()));
  await page.goto(pathToFileURL(join(place.root, 'report.html')).href);
  await page.locator('details').evaluateAll((all) => all.forEach((details) => (details.open = true)));
  return { page, requests, messages };
}

function sampleProject() {
  const place = loggedProject();
  writeSampleLog(place.stateDir, { records: 5000, days: 12 });
  return place;
}

test('markup in a path, command or name stays text, even with the policy ignored', async () => {
  const { page, requests } = await openReport(loggedProject(recordsFilledWith(MARKUP)), { bypassCSP: true });
  expect(await page.locator('img, script, [onerror]').count()).toBe(0);
  expect(await page.title()).toMatch(/^Preflight report/);
  expect(requests).toHaveLength(1);
  for (const id of ['time', 'gates', 'most', 'latency', 'past', 'releases', 'off', 'sessions']) {
    expect(await page.locator(`#${id}`).innerText(), id).toContain(MARKUP);
  }
});

test('the page loads nothing, keeps to its own policy, and the policy stops scripts', async () => {
  const { page, requests, messages } = await openReport(sampleProject());
  expect([requests.length, messages]).toEqual([1, []]);
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement('script'), { text: "document.title = 'ran'" })),
  );
  expect(await page.title()).not.toBe('ran');
});

/** Runs in the page: the text whose contrast with what lies behind it is under WCAG's 4.5. */
function faintText() {
  const luminance = (colour) =>
    colour
      .match(/\d+/g)
      .slice(0, 3)
      .map((value) => value / 255)
      .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4))
      .reduce((sum, value, index) => sum + value * [0.2126, 0.7152, 0.0722][index], 0);
  const behind = (element, { backgroundColor } = getComputedStyle(element)) =>
    backgroundColor === 'rgba(0, 0, 0, 0)' ? behind(element.parentElement) : backgroundColor;
  return [...document.body.querySelectorAll('*')]
    .filter((element) => element.childElementCount === 0 && element.textContent)
    .filter((element) => {
      const [dark, light] = [getComputedStyle(element).color, behind(element)].map(luminance).sort((a, b) => a - b);
      return (light + 0.05) / (dark + 0.05) < 4.5;
    })
    .map((element) => element.outerHTML);
}

test.each([
  ['light', 'rgb(244, 245, 247)'],
  ['dark', 'rgb(15, 18, 23)'],
])('in %s, text is readable and fits a phone', async (colorScheme, background) => {
  const { page } = await openReport(sampleProject(), { colorScheme, viewport: { width: 360, height: 740 } });
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(background);
  expect(await page.evaluate(faintText)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
