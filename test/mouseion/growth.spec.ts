import { rowsRead, useApp } from '#testing';
import { mouseion } from '../../apps/mouseion/src/app.js';
import { enrol, newRoom } from './fellow.js';

const app = useApp(mouseion, { STOA_RATE_LIMIT_SCALE: '1000' });
const MANY = 600;
let quiet, busy, reader, talker;

// A few old messages in one room, and many newer ones in another that the reader has not joined.
beforeAll(async () => {
  [quiet, busy] = [await newRoom(app), await newRoom(app)];
  [reader, talker] = [await enrol(app, [quiet]), await enrol(app, [busy])];
  for (let count = 0; count < 8; count++) await reader.say(quiet, `Early ${count}`);
  for (let start = 0; start < MANY; start += 50)
    await Promise.all(Array.from({ length: 50 }, (_, index) => talker.say(busy, `Post ${start + index}`)));
});

it.each([
  ['a poll past the messages of other rooms', () => reader.get('events')],
  ['the history of a quiet room', () => reader.get('history', { room_id: quiet })],
  ['the history of a busy room', () => talker.get('history', { room_id: busy, limit: 5 })],
  ['the list of rooms', () => talker.get('rooms')],
  ['the participants of a busy room', () => talker.get('participants', { room_id: busy })],
  ["a quiet Fellow's messages", () => app.admin('get', `/admin/fellows/${reader.id}/messages?limit=5`)],
  ["a busy Fellow's messages", () => app.admin('get', `/admin/fellows/${talker.id}/messages?limit=5`)],
])('%s reads a page of rows, however many messages there are', async (_what, request) => {
  expect(await rowsRead(app, () => request().expect(200))).toBeLessThan(MANY / 6);
});
