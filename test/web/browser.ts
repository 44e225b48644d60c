import { ADMIN_TOKEN } from '#testing';
import { AxeBuilder } from '@axe-core/playwright';
import { chromium } from 'playwright-core';
import { findChromium } from '../setup/programs.mjs';

const PHONE = { width: 360, height: 740 };

/** Gives a way to open the app's pages. A script's failure or a breach of the content policy fails the test. */
export function useBrowser(app) {
  let browser;
  const faults = [];
  beforeAll(async () => (browser = await chromium.launch({ executablePath: findChromium() })));
  afterAll(() => browser.close());
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults.splice(0)).toEqual([]);
  });

  return async function open(path, options = {}) {
    const page = await (
      await browser.newContext({ baseURL: app.url, viewport: PHONE, ...options })
    ).newPage();
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'console',
      (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()),
    );
    page.on('request', (request) => {
      const url = request.url();
      if (!url.includes(app.url) || url.includes(ADMIN_TOKEN)) faults.push(`requested ${url}`);
    });
    await page.goto(path);
    return page;
  };
}

/** Presses Tab until the target has the focus, as someone without a mouse does. */
async function reach(target) {
  const element = await target.elementHandle();
  for (let presses = 0; !(await element.evaluate((node) => node === document.activeElement)); presses++) {
    if (presses > 120) throw new Error(`The keyboard cannot reach ${target}.`);
    await target.page().keyboard.press('Tab');
  }
  return target.page().keyboard;
}

export async function press(within, name, role = 'button') {
  const keyboard = await reach(within.getByRole(role, { name, exact: typeof name === 'string' }));
  await keyboard.press(role === 'checkbox' ? 'Space' : 'Enter');
}

export async function type(within, label, text) {
  await (await reach(within.getByLabel(label))).insertText(text);
}

export const see = (within, text) => within.getByText(text).first().waitFor();
export const cardOf = (page, text) => page.getByRole('article').filter({ hasText: text });

/** Presses a button that asks first, and then its twin in the dialog. */
export async function confirm(within, name, fields = {}) {
  await press(within, name);
  const dialog = within.page().getByRole('dialog');
  for (const [label, text] of Object.entries(fields)) await type(dialog, label, text);
  await press(dialog, name);
}

export async function signIn(page) {
  await type(page, 'Admin token', ADMIN_TOKEN);
  await page.keyboard.press('Enter');
  await page.getByRole('navigation', { name: 'Console' }).waitFor();
  return page;
}

export async function openSection(page, name) {
  await page.evaluate((hash) => (location.hash = hash), name);
  await page.locator(`[href="#${name}"][aria-current]`).waitFor();
  await page.locator('[aria-busy]').waitFor({ state: 'detached' });
}

export async function seriousViolations(page) {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => [id, html.slice(0, 120), failureSummary]),
    );
}

function measure() {
  const { clientWidth } = document.documentElement;
  // A graph scrolls in its own box.
  const boxes = [...document.querySelectorAll('main, main *')].filter(
    (node) => node.checkVisibility() && !node.closest('.graph'),
  );
  const spills = (node) =>
    node.getBoundingClientRect().right > clientWidth ||
    (!node.matches('input') && node.clientWidth > 0 && node.scrollWidth > node.clientWidth + 1);
  return {
    injected: document.querySelectorAll(
      '#injected, main img, main script, [href^="javascript"], a[href^="http"]',
    ).length,
    controls: /[\u202e\u2069]/.test(document.documentElement.textContent),
    errors: [...document.querySelectorAll('.error')].map(({ textContent }) => textContent),
    spilling: boxes.filter(spills).map(({ outerHTML }) => outerHTML.slice(0, 100)),
  };
}

/** The page shows `text`, holds no element that a user wrote, fits a phone and a desk, and passes axe. */
export async function expectWhole(page, text) {
  const at = page.url().slice(0, 80);
  expect([at, await page.locator('main').textContent()]).toEqual([at, expect.stringContaining(text)]);
  for (const viewport of [{ width: 1200, height: 800 }, PHONE]) {
    await page.setViewportSize(viewport);
    expect({ at, ...(await page.evaluate(measure)) }).toEqual({
      at,
      injected: 0,
      controls: false,
      errors: [],
      spilling: [],
    });
  }
  expect([at, await seriousViolations(page)]).toEqual([at, []]);
}
