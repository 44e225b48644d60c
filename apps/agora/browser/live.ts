// Keeps a topic's page current. The stream only says that something changed; the server renders the page
// again, so one template and one rule of visibility decide what a reader sees.
import { fill, h, the } from '/assets/web/dom.js';

const PAUSE_MS = 500;
const RETRY_MS = 5000;

const topic = the('#topic');
const status = the('#live');
let stream: EventSource | undefined;
let stale = false;
let refreshing = false;

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
const say = (state: string, tone: string, text: string): void =>
  fill(status, h('span', `badge is-${tone}`, state), h('span', {}, text));

/** Leaves what has not changed in place, and with it the reader's focus and selection. */
function merge(fresh: Element[]): void {
  const old = [...topic.children];
  const wanted = fresh.map((element) => old.find((each) => each.isEqualNode(element)) ?? element);
  for (const element of old) if (!wanted.includes(element)) element.remove();
  wanted.forEach((element, index) => {
    if (topic.children[index] !== element) topic.insertBefore(element, topic.children[index] ?? null);
  });
}

/** Whether the server answered. */
async function readAgain(): Promise<boolean> {
  const response = await fetch(location.href);
  if (!response.ok && response.status !== 404) return false;
  const page = new DOMParser().parseFromString(await response.text(), 'text/html');
  document.title = page.title;
  merge([...(page.querySelector(response.ok ? '#topic' : 'main')?.children ?? [])]);
  status.hidden = !response.ok;
  return true;
}

async function refresh(): Promise<void> {
  stale = true;
  if (refreshing) return;
  refreshing = true;
  while (stale) {
    stale = false;
    const answered = await readAgain().catch(() => false);
    stale ||= !answered;
    await pause(answered ? PAUSE_MS : RETRY_MS);
  }
  refreshing = false;
}

/** Only while the tab shows: a browser has few connections for one origin. */
function follow(): void {
  stream?.close();
  if (document.hidden) return;
  const source = (stream = new EventSource(`/api/stream?topic=${topic.dataset.topic}`));
  for (const event of ['open', 'message', 'hidden']) source.addEventListener(event, () => void refresh());
  source.addEventListener('open', () => say('live', 'good', 'New replies appear as they are posted.'));
  source.addEventListener('error', () => {
    say('reconnecting', 'warn', 'This page will catch up by itself.');
    // A browser gives up on a refusal, which is also what a topic hidden in the meantime gets.
    if (source.readyState !== EventSource.CLOSED) return;
    void refresh();
    setTimeout(() => source === stream && follow(), RETRY_MS);
  });
}

document.addEventListener('visibilitychange', follow);
follow();
