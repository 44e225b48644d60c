// The operator's place is all in the address, as `#section/choice?q=text`, so a reload or a link keeps it.
import { h } from './dom.js';
import { words } from './text.js';

export function place(): { section: string; choice: string; q: string } {
  const [, section = '', choice = '', query] = /^#?([^/?]*)\/?([^?]*)\??(.*)/.exec(location.hash) ?? [];
  return { section, choice: decodeURIComponent(choice), q: new URLSearchParams(query).get('q') ?? '' };
}

const withSearch = (hash: string, q: string): string =>
  hash.replace(/\?.*/, '') + (q && `?q=${encodeURIComponent(q)}`);

/** Puts a search into the address, and into the tabs, without redrawing the section. */
export function seek(q: string): void {
  history.replaceState(null, '', withSearch(location.hash, q));
  for (const tab of document.querySelectorAll<HTMLAnchorElement>('.tabs a'))
    tab.hash = withSearch(tab.hash, q);
}

/** Links that choose among the views of the open section. Labels from `name` are shown as they are. */
export function tabs(
  label: string,
  choices: string[],
  current: string,
  name?: (choice: string) => string,
): HTMLElement {
  const { section, q } = place();
  const links = choices.map((choice) =>
    h(
      'a',
      {
        href: withSearch(`#${section}/${encodeURIComponent(choice)}`, q),
        'aria-current': choice === current && 'true',
      },
      (name ?? words)(choice),
    ),
  );
  return h('nav', { class: name ? 'tabs verbatim' : 'tabs', 'aria-label': label }, links);
}
