// Keeps the board current. A heartbeat makes no event, so it is also read again after each quiet wait.
import { fetchParts, pause, RETRY_MS, say } from './following.js';
import { get } from '/assets/web/api.js';
import { the } from '/assets/web/dom.js';

const WAIT_SECONDS = '5';
const PAUSE_MS = 1000;

const type = the('#live').dataset.events;
let cursor: string | undefined;

/** Leaves what has not changed in place, and keeps the reader's focus and scrolling in what has. */
function renew(fresh: HTMLElement): void {
  const old = document.getElementById(fresh.id);
  if (!old || old.isEqualNode(fresh)) return;
  const focused = old.contains(document.activeElement) && document.activeElement?.getAttribute('href');
  const { scrollLeft = 0, scrollTop = 0 } = old.querySelector('.graph') ?? {};
  old.replaceWith(fresh);
  fresh.querySelector('.graph')?.scrollTo(scrollLeft, scrollTop);
  if (focused)
    fresh.querySelector<HTMLElement>(`[href="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

/** Whether to go on. */
async function turn(): Promise<boolean> {
  const query = cursor ? { type, cursor, wait: WAIT_SECONDS, limit: '200' } : { type, from: 'now' };
  const events = await get<{ resume_cursor: string; next_cursor: string | null }>('/api/events', query).catch(
    () => undefined,
  );
  // The page is read whole, so a backlog of events can be skipped.
  cursor = events?.next_cursor ? undefined : events?.resume_cursor;
  const page = await fetchParts(location.href);
  page?.querySelectorAll<HTMLElement>('[data-part]').forEach(renew);
  say(true, 'Changes appear as they happen.');
  return Boolean(page);
}

for (let going = true; going; await pause(PAUSE_MS)) {
  if (document.hidden) continue;
  going = await turn().catch(() => (say(false), pause(RETRY_MS).then(() => true)));
}
