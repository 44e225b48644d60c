import { get, useToken } from './api.js';
import { type Child, fill, h, the } from './dom.js';
import { attempt, onSubmit } from './forms.js';
import { words } from './text.js';

export interface Section {
  title: string;
  intro: string;
  /** `choice` is what follows the section's name in the address, as in `#queue/hidden`. */
  render(choice: string): Child | Promise<Child>;
}

const title = h('h1', { tabindex: '-1' });
const intro = h('p', 'muted');
const outcome = h('p', { class: 'outcome', role: 'status', tabindex: '-1' });
const body = h('div', 'stack');
const nav = h('nav', { 'aria-label': 'Console' });

/** What must outlast a change of section. */
export const notices = h('div', 'stack');

let sections: Record<string, Section> = {};
let shown = '';

const address = (): string[] => location.hash.slice(1).split(/\/(.*)/);

async function show(): Promise<void> {
  const [asked = '', choice = ''] = address();
  const name = [asked, shown, ...Object.keys(sections)].find((key) => Object.hasOwn(sections, key)) ?? '';
  const section = sections[(shown = name)] as Section;
  fill(title, section.title);
  fill(intro, section.intro);
  for (const link of nav.querySelectorAll('a')) link.ariaCurrent = link.hash === `#${name}` ? 'page' : null;
  // A new element each time, so that a slow reply cannot land in the section that was opened after it.
  const content = h('div', 'stack');
  fill(body, content);
  await attempt(content, async () => fill(content, await section.render(decodeURIComponent(choice))));
}

/** Says what was done, and reads the section again. */
export async function done(message: string): Promise<void> {
  await show();
  fill(outcome, message);
  outcome.focus();
}

/** Links that choose among the views of the open section. */
export function tabs(label: string, choices: string[], current: string, name = words): HTMLElement {
  const links = choices.map((choice) =>
    h(
      'a',
      { href: `#${shown}/${encodeURIComponent(choice)}`, 'aria-current': choice === current && 'true' },
      name(choice),
    ),
  );
  return h('nav', { class: 'tabs', 'aria-label': label }, links);
}

function open(): void {
  const signOut = h('button', {}, 'Sign out');
  signOut.addEventListener('click', () => location.reload());
  fill(
    nav,
    Object.entries(sections).map(([name, section]) => h('a', { href: `#${name}` }, section.title)),
    signOut,
  );
  const panel = h('div', 'stack', h('header', 'heading', title, intro), outcome, notices, body);
  fill(the('main'), h('div', 'console', nav, panel));

  const go = (): void => {
    fill(outcome);
    void show();
    title.focus();
  };
  addEventListener('hashchange', () => location.hash !== '#main' && go());
  // The back button would otherwise bring the page back from memory, still signed in.
  addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
  go();
}

export function startConsole(all: Record<string, Section>): void {
  sections = all;
  onSubmit(the('#sign-in'), async () => {
    // Escaped where a header could not carry it, so that a mistyped token is refused like any other.
    useToken(
      the<HTMLInputElement>('#token')
        .value.trim()
        .replace(/[^ -~]/g, '?'),
    );
    await get('/admin/audit', { limit: '1' });
    open();
  });
}
