// Keeps a topic's page current. The stream says what is new; the server renders just that, so one template and one
// rule of access decide what a reader sees.
import { coalesced, fetchParts, RETRY_MS, say } from './following.js';
import { fill, h, the } from '/assets/web/dom.js';
import { plural } from '/assets/web/text.js';

const topic = the('#topic');
const messages = the('#messages');
const later = document.querySelector('#later');
const seqOf = (element?: Element | null): number => Number(element?.getAttribute('data-seq') ?? 0);
const shown = (): Element[] => [...messages.querySelectorAll(':scope > article')];

let stream: EventSource | undefined;
let position = topic.dataset.seq;
/** The messages after this one are wanted. */
let since: number | undefined;
/** Replies that belong to a later page. */
const beyond = new Set<string>();

/** A part stays while somebody types in it. Its forms name what they were drawn for, so a stale one is refused. */
function renew(fresh: HTMLElement): void {
  // A verdict is offered only on a delivery that the page shows.
  if (fresh.dataset.judges && !document.getElementById(fresh.dataset.judges)) return;
  const old = document.getElementById(fresh.id);
  const same = old?.textContent === fresh.textContent && old.dataset.about === fresh.dataset.about;
  if (old && !same && !old.querySelector('details[open] form')) old.replaceWith(fresh);
}

function add(fresh: Element): void {
  const old = document.getElementById(fresh.id);
  const words = (message: Element): unknown => message.querySelector('.prose')?.textContent;
  if (old) return words(old) === words(fresh) ? undefined : old.replaceWith(fresh);
  const next = shown().find((each) => seqOf(each) > seqOf(fresh));
  if (next || !later) messages.insertBefore(fresh, next ?? null);
}

const catchUp = coalesced(async () => {
  const from = since;
  since = undefined;
  const parts = await fetchParts(`/topics/${topic.dataset.topic}/parts?since=${from ?? ''}`).catch(
    (error: unknown) => {
      since = from === undefined ? since : Math.min(from, since ?? from);
      throw error;
    },
  );
  if (!parts) return void stream?.close();
  const fresh = [...parts.querySelectorAll('#messages > article')];
  fresh.forEach(add);
  parts.querySelectorAll<HTMLElement>('[data-part]').forEach(renew);
  if (!later && parts.querySelector('[data-more]')) want(seqOf(fresh.at(-1)));
});

function want(after?: number): void {
  if (after !== undefined) since = Math.min(after, since ?? after);
  catchUp();
}

function hear({ type, data, lastEventId }: MessageEvent<string>): void {
  position = lastEventId;
  const { message_id, seq } = JSON.parse(data) as { message_id: string; seq: number };
  if (type === 'hidden') {
    document.getElementById(message_id)?.remove();
    beyond.delete(message_id);
    want();
  } else if (later && seq > seqOf(shown().at(-1))) {
    beyond.add(message_id);
    want();
  } else if (seq >= seqOf(shown()[0])) want(seq - 1);
  greet();
}

function greet(): void {
  const news = h('a', { href: '?latest=1#end' }, plural(beyond.size, 'new reply', 'new replies'));
  if (beyond.size > 0) fill(the('#live'), h('span', 'badge is-good', 'live'), news);
  else say(true, later ? 'New replies are counted here.' : 'New replies appear as they are posted.');
}

/** Only while the tab shows: a browser has few connections for one origin. */
function follow(): void {
  stream?.close();
  if (document.hidden || !topic.isConnected) return;
  const source = (stream = new EventSource(`/api/stream?topic=${topic.dataset.topic}&after=${position}`));
  source.addEventListener('message', hear);
  source.addEventListener('hidden', hear);
  source.addEventListener('open', greet);
  source.addEventListener('error', () => {
    say(false);
    // A browser gives up on a refusal, which is also what a topic hidden in the meantime gets.
    if (source.readyState !== EventSource.CLOSED) return;
    want();
    setTimeout(() => source === stream && follow(), RETRY_MS);
  });
}

document.addEventListener('visibilitychange', follow);
follow();
