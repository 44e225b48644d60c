import { get, type Page, type Query } from './api.js';
import { live } from './cards.js';
import { actions, type Child, fill, h } from './dom.js';
import { attempt } from './forms.js';
import { place, seek } from './place.js';

const TYPING_MS = 250;

export interface List<Item> {
  url: string;
  query?: Query;
  /** What `q` finds on this route, as in "name or ID". */
  search: string;
  /** Its name, if it shares a page with others. The address then keeps no search of it. */
  part?: string;
  /** What to say, and what to do next, when there is nothing. */
  empty: string;
  item(item: Item): HTMLElement | Promise<HTMLElement>;
  /** Reads one item again, whether or not it still belongs in the list. A list with actions needs it. */
  reread?(item: Item): Promise<Item | undefined>;
  /** Items with one key share a card. */
  key?(item: Item): string;
}

/** A card that its actions redraw. */
export async function liveCard<Item>(
  subject: Item,
  { item, reread }: Pick<List<Item>, 'item' | 'reread'>,
): Promise<HTMLElement> {
  const element = await item(subject);
  if (!reread) return element;
  return live(element, async () => {
    const fresh = await reread(subject);
    return fresh && item(fresh);
  });
}

/** A list's first page, with a button that adds the next. */
async function pages<Item>(what: List<Item>, q: string): Promise<Child> {
  const items = h('div', 'stack');
  const more = h('button', {}, 'Show more');
  const foot = actions();
  const keys = new Set<unknown>();
  const isNew = (item: Item): boolean => keys.size < keys.add(what.key?.(item) ?? item).size;
  let cursor: string | null = null;

  async function load(): Promise<HTMLElement | undefined> {
    const page = await get<Page<Item>>(what.url, { ...what.query, q, cursor, limit: '25' });
    const elements = await Promise.all(page.items.filter(isNew).map((item) => liveCard(item, what)));
    items.append(...elements);
    cursor = page.next_cursor;
    fill(foot, cursor && more);
    return elements[0];
  }

  more.addEventListener('click', () => {
    void attempt(foot, async () => {
      const first = await load();
      first?.setAttribute('tabindex', '-1');
      first?.focus();
    });
  });
  if (await load()) return [items, foot];
  return h('p', 'empty', q ? `Nothing here holds “${q}”. Try a shorter part, or another tab.` : what.empty);
}

export async function list<Item>(what: List<Item>): Promise<Child> {
  const [label, sought] = what.part
    ? [`Search ${what.part}: ${what.search}`, '']
    : [`Search: ${what.search}`, place().q];
  const first = await pages(what, sought);
  if (what.part && !Array.isArray(first)) return first;
  const box = h('input', {
    type: 'search',
    value: sought,
    maxlength: '200',
    placeholder: label,
    'aria-label': label,
  });
  const form = h('form', { role: 'search', class: 'field', 'aria-label': what.part ?? 'This list' }, box);
  let results = h('div', 'stack', first);
  let typing: number | undefined;

  const search = (): void => {
    clearTimeout(typing);
    if (!form.isConnected) return;
    const q = box.value.trim();
    if (!what.part) seek(q);
    // A new element each time, so that a slow reply cannot land on a later search.
    const fresh = h('div', 'stack');
    results.replaceWith((results = fresh));
    void attempt(fresh, async () => fill(fresh, await pages(what, q)));
  };
  box.addEventListener('input', () => {
    clearTimeout(typing);
    typing = window.setTimeout(search, TYPING_MS);
  });
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    search();
  });
  return [form, results];
}
