import { jest } from '@jest/globals';
import pg from 'pg';

export const html = async (app, path) => (await app.get(path).expect(200)).text;
const nextOf = (text) => /rel="next" href="([^"]+)"/.exec(text)?.[1].replaceAll('&amp;', '&');

export async function queriesFor(app, path) {
  const spy = jest.spyOn(pg.Client.prototype, 'query');
  const counts = [];
  // The least of a few tries, since the server's jobs make queries too.
  while (counts.length < 3) {
    spy.mockClear();
    await app.get(path).expect(200);
    counts.push(spy.mock.calls.length);
  }
  spy.mockRestore();
  return Math.min(...counts);
}

/** What `pattern` finds on each page of a list, following its links. */
export async function walk(app, path, query, pattern) {
  const pages = [];
  for (let next = query; next;) {
    const text = await html(app, path + next);
    pages.push(text.match(pattern));
    next = nextOf(text);
  }
  return pages;
}
