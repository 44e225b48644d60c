import { visible, when, words } from './text.js';

export type Child = Node | string | false | null | undefined | Child[];
type Attributes = Record<string, string | boolean | undefined>;

function nodes(child: Child): (Node | string)[] {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (!child) return [];
  return [typeof child === 'string' ? visible(child) : child];
}

/** Strings become text nodes. No script here parses users' text as HTML. */
export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...nodes(children));
}

/** An element. A string in place of the attributes is its class. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes | string = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(
    typeof attributes === 'string' ? { class: attributes } : attributes,
  ))
    if (value) element.setAttribute(name, value === true ? '' : value);
  fill(element, children);
  return element;
}

/** An element that the page's template always holds. */
export function the<Found extends HTMLElement>(selector: string): Found {
  const element = document.querySelector<Found>(selector);
  if (!element) throw new Error(`The page has no ${selector}.`);
  return element;
}

export const card = (...children: Child[]): HTMLElement => h('article', 'card stack', children);
export const actions = (...children: Child[]): HTMLElement => h('div', 'actions', children);
export const code = (text: string): HTMLElement => h('code', {}, text);
export const heading = (text: Child): HTMLElement => h('h2', { class: 'title', dir: 'auto' }, text);
export const time = (at: string | number): HTMLElement => h('span', {}, when(at, true));

/** A link to a place in the console, such as the page of a name. */
export const link = (hash: string, text: string, className?: string): HTMLElement =>
  h('a', { href: `#${hash}`, class: className, dir: 'auto' }, text);

export function badge(label: string, tone = label.toLowerCase()): HTMLElement {
  return h('span', `badge is-${tone}`, words(label));
}

export function meta(...parts: Child[]): HTMLElement {
  return h(
    'div',
    'meta',
    parts.map((part) => (part && typeof part === 'string' ? h('bdi', {}, part) : part)),
  );
}

/** Users' text. A long one scrolls in its box, so the keyboard must be able to reach it. */
export function said(text: string | null | undefined): Child {
  const long = text && (text.length > 150 || text.split('\n').length > 6);
  return text && h('p', { class: 'said', tabindex: long ? '0' : undefined }, text);
}

/** Those of the labelled values that are there. */
export function terms(values: Record<string, string | null | undefined>): Child {
  const present = Object.entries(values).filter(([, value]) => value);
  const pairs = present.map(([label, value]) => [h('dt', {}, label), h('dd', {}, said(value))]);
  return pairs.length > 0 && h('dl', 'terms', pairs);
}
