import { send } from './api.js';
import { type Child, fill, h, the } from './dom.js';
import { attempt, onSubmit } from './forms.js';
import { place } from './place.js';

export interface Section {
  title: string;
  intro: string;
  /** For the page of one thing, which links lead to: the section that the menu marks meanwhile. */
  under?: string;
  /** `choice` is what follows the section's name in the address, as in `#queue/hidden`. */
  render(choice: string): Child | Promise<Child>;
}

const title = h('h1', { tabindex: '-1' });
const intro = h('p', 'muted');
const outcome = h('p', { class: 'outcome', role: 'status', tabindex: '-1' });
const body = h('div', 'stack');
const nav = h('nav', { 'aria-label': 'Console' });

/** What must outlast a change of section. It stays in view, below the list. */
export const notices = h('div', 'stack notices');

let sections: Record<string, Section> = {};

async function show(): Promise<void> {
  // A new element each time, so that a slow reply cannot land in the section that was opened after it.
  const content = h('div', 'stack');
  fill(body, content);
  await attempt(content, async () => {
    if (!Object.hasOwn(sections, place().section))
      history.replaceState(null, '', `#${Object.keys(sections)[0]}`);
    const { section: name, choice } = place();
    const section = sections[name] as Section;
    fill(title, section.title);
    fill(intro, section.intro);
    for (const link of nav.querySelectorAll('a'))
      link.ariaCurrent = link.hash === `#${section.under ?? name}` ? 'page' : null;
    fill(content, await section.render(choice));
  });
}

/** Says what was done, and reads the section again. */
export async function done(message: string): Promise<void> {
  await show();
  fill(outcome, message);
  outcome.focus();
}

function open(): void {
  const signOut = h('button', {}, 'Sign out');
  signOut.addEventListener('click', () => {
    void attempt(nav, () => send('/admin/session', undefined, 'DELETE').then(() => location.reload()));
  });
  const listed = Object.entries(sections).filter(([, { under }]) => !under);
  fill(
    nav,
    listed.map(([name, section]) => h('a', { href: `#${name}` }, section.title)),
    signOut,
  );
  const panel = h('div', 'stack', h('header', 'heading', title, intro), outcome, body, notices);
  fill(the('main'), h('div', 'console', nav, panel));

  const go = (): void => {
    fill(outcome);
    void show();
    title.focus();
  };
  addEventListener('hashchange', go);
  addEventListener('click', (event) => {
    const href = (event.target as Element).closest('a')?.getAttribute('href');
    if (href !== '#main' && href !== location.hash) return;
    // The skip link must not take the place out of the address, and a link to the open place reads it again.
    event.preventDefault();
    if (href === '#main') title.focus();
    else go();
  });
  go();
}

export function startConsole(all: Record<string, Section>): void {
  sections = all;
  const form = document.querySelector<HTMLFormElement>('#sign-in');
  if (!form) return open();
  onSubmit(form, async () => {
    // Escaped where a header could not carry it, so that a mistyped token is refused like any other.
    const token = the<HTMLInputElement>('#token')
      .value.trim()
      .replace(/[^ -~]/g, '?');
    await send('/admin/session', undefined, 'POST', { token });
    open();
  });
}
