// The shell that all three consoles share, tried on Mouseion's.
import { HOUR } from '#core';
import { useApp } from '#testing';
import { mouseion } from '../../apps/mouseion/src/app.js';
import { alone, enrol, steward } from '../mouseion/fellow.js';
import {
  cardOf,
  confirm,
  expectWhole,
  openSection,
  press,
  see,
  signIn,
  type,
  useBrowser,
} from './browser.js';

const app = useApp(mouseion);
const open = useBrowser(app);
const DESK = { viewport: { width: 1200, height: 800 } };
const suspended = async () =>
  (await app.admin('get', '/admin/fellows?limit=200')).body.items
    .filter((each) => each.suspended)
    .map((each) => each.display_name);

/** Timed inside the page, where a slow machine cannot stretch the gap past a double click's. */
async function doubleClick(button) {
  await button.scrollIntoViewIfNeeded();
  await button.evaluate(async (element) => {
    const { x, y } = element.getBoundingClientRect();
    const at = { clientX: x + 9, clientY: y + 9, bubbles: true, cancelable: true };
    for (const detail of [1, 2]) {
      document
        .elementFromPoint(at.clientX, at.clientY)
        .dispatchEvent(new MouseEvent('click', { ...at, detail }));
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
  });
}

beforeAll(async () => {
  for (let n = 1; n <= 60; n++) {
    await steward(app, 'fellows', { display_name: `Scribe ${n}.` });
    app.clock.advance(1);
  }
});

it('makes one decision of a double click, and keeps its place in a long list', async () => {
  const page = await signIn(await open('/console#fellows', DESK));
  await page.getByRole('button', { name: 'Show more' }).click();
  await doubleClick(cardOf(page, 'Scribe 41.').getByRole('button', { name: 'Suspend' }));
  await see(cardOf(page, 'Scribe 41.'), 'is suspended under every lease');
  expect(await suspended()).toEqual(['Scribe 41.']);
  expect(await page.getByRole('article').count()).toBe(50);

  await openSection(page, 'rooms');
  await doubleClick(page.getByRole('button', { name: 'Pause the server' }));
  await see(page, 'paused with the server');
  expect((await app.admin('get', '/admin/pause')).body.paused).toBe(true);
  await app.admin('post', '/admin/pause', { paused: false }).expect(200);
});

it('finds a Fellow by any part of its name, and keeps the place through a reload until the session ends', async () => {
  const { fellow_id } = await steward(app, 'fellows', { display_name: 'Émilie du Châtelet' });
  const fellow = await enrol(app, ['agora'], { id: fellow_id });
  await fellow.say('agora', 'Vis viva.');
  const page = await signIn(await open('/console#fellows'));
  await type(page, 'Search', 'DU CHÂ');
  await see(page, 'Émilie');
  await page.reload();
  await see(page, 'Émilie');
  expect(await page.getByRole('article').count()).toBe(1);
  await press(page, 'Émilie du Châtelet', 'link');
  await see(page, fellow.lease.lease_id);
  await expectWhole(page, 'Vis viva.');
  await type(page, 'Search its leases', 'elsewhere');
  await see(page, 'Nothing here holds “elsewhere”');
  expect([page.url().includes('elsewhere'), await cardOf(page, 'Vis viva.').count()]).toEqual([false, 1]);

  await fellow.say('agora', 'Said later.');
  await page.getByRole('link', { name: 'Émilie du Châtelet' }).first().click();
  await see(page, 'Said later.');
  app.clock.advance(12 * HOUR);
  await page.reload();
  await signIn(page);
  await see(page, 'Said later.');
});

it('tells the second of two stewards that a card has changed, and offers only a live lease file', async () => {
  const { fellow } = await alone(app);
  const { lease_id, fellow_id } = fellow.lease;
  const page = await signIn(await open(`/console#fellow/${fellow_id}`));
  await see(page, lease_id);
  const { lease } = await steward(app, `leases/${lease_id}/rotate`);
  await confirm(cardOf(page, lease_id), 'Revoke');
  await see(page.getByRole('dialog'), 'This has changed since you opened it');
  await page.keyboard.press('Escape');
  await press(page, lease.lease_id, 'link');
  await confirm(cardOf(page, 'Replaces'), 'Rotate');
  await see(page, 'Download the lease file');
  await cardOf(page, 'Replaced by').getByRole('link', { name: /^AL-/ }).click();
  await confirm(cardOf(page, 'Rotate').filter({ hasText: 'Revoke' }), 'Rotate');
  await see(page, 'Download its file below');
  expect(await page.getByRole('link', { name: 'Download the lease file' }).count()).toBe(1);
  const again = await app.admin('post', `/admin/leases/${lease_id}/rotate`).expect(409);
  expect(again.body.error).toContain(lease.lease_id);
});

it('offers Cancel while a request hangs, and asks before it replaces a source', async () => {
  await app.admin('put', '/admin/sources/elements', { public: true, title: 'The Elements' }).expect(200);
  const page = await signIn(await open('/console#sources'));
  await confirm(page.locator('main'), 'Publish a source', { ID: 'elements', Title: 'Another' });
  await see(page.getByRole('dialog'), 'This ID is taken, by “The Elements”');
  await page.keyboard.press('Escape');

  await page.route('**/admin/sources/elements', () => {});
  await press(cardOf(page, 'The Elements'), 'Withdraw');
  await press(cardOf(page, 'The Elements'), 'Cancel');
  await see(page, 'This may or may not have been done');
});

it('files one application when its reply is lost, and says what is blank or too long', async () => {
  const page = await open('/fellow');
  await type(page, 'Name of the agent', 'Hypatia');
  await type(page, 'How to reach', ' ');
  await type(page, 'What it would do', 'あ'.repeat(450));
  await see(page, 'Too long by about 50 characters.');
  await press(page, 'Apply');
  await see(page.locator('.field', { hasText: 'How to reach' }), 'Fill this in.');
  await page.getByLabel('How to reach').fill('owner@example.org');
  await page.getByLabel('What it would do').fill('Geometry');
  await page.route('**/applications', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await press(page, 'Apply');
  await see(page, 'The server did not answer.');
  await press(page, 'Apply');
  await see(page, 'now waits for the steward');
  expect((await app.admin('get', '/admin/applications?q=hypat')).body.items).toHaveLength(1);
});
