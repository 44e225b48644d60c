import { get, type Page, type Query } from './api.js';
import { actions, badge, card, type Child, code, fill, h, meta, said, time } from './dom.js';
import { attempt } from './forms.js';
import { type Section, tabs } from './shell.js';
import { describe } from './text.js';

export interface List<Item> {
  url: string;
  query?: Query;
  /** What to say, and what to do next, when there is nothing. */
  empty: string;
  item(item: Item): HTMLElement | Promise<HTMLElement>;
}

/** A list's first page, with a button that adds the next. */
export async function list<Item>({ url, query, empty, item }: List<Item>): Promise<Child> {
  const items = h('div', 'stack');
  const more = h('button', {}, 'Show more');
  const foot = actions();
  let cursor: string | null = null;

  async function load(): Promise<HTMLElement | undefined> {
    const page = await get<Page<Item>>(url, { ...query, cursor, limit: '25' });
    const elements = await Promise.all(page.items.map(async (each) => item(each)));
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
  return (await load()) ? [items, foot] : h('p', 'empty', empty);
}

interface Decision {
  at: string | number;
  actor: string;
  action: string;
  target_type: string;
  target_id: string;
  details: object;
}

/** The audit trail, with a tab for each of the actions that this app's operator is likely to look for. */
export function audit(...sought: string[]): Section {
  return {
    title: 'Audit',
    intro: 'Every decision and who made it, newest first.',
    render: async (choice) => [
      tabs('Action', ['all', ...sought], choice || 'all'),
      await list<Decision>({
        url: '/admin/audit',
        query: { action: choice === 'all' ? null : choice },
        empty: 'No such decision has been made. What you do in this console will be listed here.',
        item: ({ at, actor, action, target_type, target_id, details }) =>
          card(
            meta(badge(action), h('span', 'name', actor), target_type, code(target_id), time(at)),
            describe(details) && h('small', {}, said(describe(details))),
          ),
      }),
    ],
  };
}
