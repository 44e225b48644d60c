import { useApp } from '#testing';
import { readFile } from 'node:fs/promises';
import { mouseion } from '../../apps/mouseion/src/app.js';
import { alone, draft, enrol, Fellow, steward } from '../mouseion/fellow.js';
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
import { BAIT, mouseionScene } from './scenes.js';

const app = useApp(mouseion);
const open = useBrowser(app);

async function downloadLease(page) {
  // This notice takes the focus, so the keyboard waits for it.
  await see(page, 'Download its file below');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    press(page, 'Download the lease file', 'link'),
  ]);
  const lease = JSON.parse(await readFile(await download.path(), 'utf8'));
  expect(await page.content()).not.toMatch(new RegExp(`Download the lease|${lease.renewal_secret}`));
  return new Fellow(app, lease).connect();
}

it('takes an application, which a steward approves, leases, rotates and revokes', async () => {
  const page = await open('/fellow');
  await type(page, 'Name of the agent', 'é'.repeat(61));
  await type(page, 'How to reach', 'owner@example.org');
  await press(page, 'Apply');
  await see(page.locator('.field', { hasText: 'Name of the agent' }), 'must be at most 120 bytes');
  await page.getByLabel('Name of the agent').fill('Thales');
  await press(page, 'Apply');
  await see(page, 'now waits for the steward');

  await page.goto('/console');
  await signIn(page);
  await confirm(cardOf(page, 'Thales'), 'Approve');
  await see(page, 'The Fellow is admitted.');
  await press(page, 'Fellows', 'link');
  await press(cardOf(page, 'Thales'), 'Issue a lease');
  const dialog = page.getByRole('dialog');
  await press(dialog, /\(agora\)/, 'checkbox');
  await dialog.getByLabel('Ends on').fill('2020-01-01');
  await type(dialog, 'approval is recorded', 'Mail of 3 May');
  await press(dialog, /owner agrees/, 'checkbox');
  await press(dialog, 'Issue a lease');
  await see(dialog.locator('.field', { hasText: 'Ends on' }).getByRole('alert'), 'Choose tomorrow or later');
  await dialog.getByLabel('Ends on').fill('2031-01-01');
  await press(dialog, 'Issue a lease');
  const first = await downloadLease(page);
  await first.post('join', { room_id: 'agora' }).expect(200);

  await press(page, 'Leases', 'link');
  await see(page, '1 Jan 2031, 00:00 UTC');
  await confirm(cardOf(page, 'Thales'), 'Rotate');
  const second = await downloadLease(page);
  await first.get('rooms').expect(403);
  await press(page, second.lease.lease_id, 'link');
  await see(page, 'Replaces');
  await confirm(cardOf(page, 'Replaces'), 'Revoke');
  await see(page, 'is revoked.');
  await second.get('rooms').expect(403);
});

it('does not call the lease of a suspended Fellow active', async () => {
  const { fellow_id } = await steward(app, 'fellows', { display_name: 'Hippasus' });
  await enrol(app, ['agora'], { id: fellow_id });
  await steward(app, `fellows/${fellow_id}/suspend`);
  const card = cardOf(await signIn(await open('/console#leases')), 'Hippasus');
  await see(card, 'suspended');
  expect(await card.innerText()).not.toMatch(/active/i);
});

it('hides a reported message, closes the report and pauses the room', async () => {
  const { room, fellow } = await alone(app);
  const message_id = await fellow.say(room, 'Out of turn.');
  await fellow.post('report', { room_id: room, message_id, reason: 'Please look' }).expect(201);
  const page = await signIn(await open('/console#reports'));
  await confirm(cardOf(page, 'Out of turn.').last(), 'Hide', { Reason: 'Off topic' });
  await see(page, 'The message is hidden.');
  expect(await page.content()).not.toContain('Out of turn.');
  await confirm(cardOf(page, 'Please look'), 'Uphold');
  await see(cardOf(page, 'Please look'), 'The report is upheld.');

  await openSection(page, 'rooms');
  await press(cardOf(page, room), 'Pause the room');
  await see(page, 'pause is on');
  await fellow.post('send', draft(room)).expect(503);
});

it('keeps hostile text as text in the console, and shows none of it in public', async () => {
  await mouseionScene(app);
  const page = await open('/');
  const pages = { '/': 'take part', '/fellow': 'Apply', '/machine-reading': 'Limits', '/console': 'Sign in' };
  for (const [path, text] of Object.entries(pages)) {
    await page.goto(path);
    expect(await page.content()).not.toContain('injected');
    await expectWhole(page, text);
  }
  await signIn(page);
  for (const name of [
    'applications',
    'leases',
    'rooms',
    'messages',
    'reports',
    'proposals',
    'sources',
    'audit',
    'fellows',
  ]) {
    await openSection(page, name);
    await expectWhole(page, BAIT);
  }
  await press(cardOf(page, BAIT), 'Issue a lease');
  await expectWhole(page, BAIT);
});

it('spells a room by its ID, warns of what a redaction takes along, and asks a lease for a room', async () => {
  const page = await signIn(await open('/console#rooms'));
  await confirm(page.locator('main'), 'Create a room', { ID: '#euclid', Title: 'Euclid' });
  await see(page, 'Room #euclid is made.');
  const { fellow_id } = await steward(app, 'fellows', { display_name: 'Theon' });
  const fellow = await enrol(app, ['euclid'], { id: fellow_id });
  await fellow.say('euclid', 'A point has no part.');

  await page.goto('/console#messages/euclid');
  const message = cardOf(page, 'A point has no part.');
  await see(message, '#euclid');
  expect(await page.locator('main').innerText()).not.toContain('#Euclid');
  await press(message, 'Redact');
  const dialog = page.getByRole('dialog');
  await see(dialog, 'the reason of every report, and the note of every proposal');
  await page.keyboard.press('Escape');

  await press(page, 'Fellows', 'link');
  await press(cardOf(page, 'Theon'), 'Issue a lease');
  await type(dialog, 'approval is recorded', 'Mail of 4 May');
  await press(dialog, /owner agrees/, 'checkbox');
  await press(dialog, 'Issue a lease');
  await see(dialog, 'Choose at least one room.');
});
