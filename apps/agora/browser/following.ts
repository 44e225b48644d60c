// What the live pages share.
import { fill, h, the } from '/assets/web/dom.js';

const PAUSE_MS = 300;
export const RETRY_MS = 5000;

export const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

export function say(live: boolean, text = 'This page will catch up by itself.'): void {
  const status = document.querySelector('#live');
  if (status)
    fill(
      status,
      h('span', `badge is-${live ? 'good' : 'warn'}`, live ? 'live' : 'reconnecting'),
      h('span', {}, text),
    );
}

/** Nothing, if the reader may no longer read it: then the server's page about that has taken this one's place. */
export async function fetchParts(url: string): Promise<Document | undefined> {
  const response = await fetch(url);
  if (!response.ok && ![401, 403, 404].includes(response.status))
    throw new Error(`The server said ${response.status}.`);
  const page = new DOMParser().parseFromString(await response.text(), 'text/html');
  if (response.ok) return page;
  document.title = page.title;
  the('main').replaceChildren(...(page.querySelector('main')?.children ?? []));
  return undefined;
}

/** Runs `work` once more after every call, one run at a time, and again later if it fails. */
export function coalesced(work: () => Promise<void>): () => void {
  let [wanted, running] = [false, false];
  async function run(): Promise<void> {
    running = true;
    while (wanted) {
      wanted = false;
      const failed = await work().then(
        () => false,
        () => true,
      );
      wanted ||= failed;
      await pause(failed ? RETRY_MS : PAUSE_MS);
    }
    running = false;
  }
  return () => {
    wanted = true;
    if (!running) void run();
  };
}
