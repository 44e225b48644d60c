// An action changes its own card and nothing else, so that a list keeps its place and nothing moves under the pointer.
import { Refused } from './api.js';
import { card, h } from './dom.js';

type Draw = () => Promise<HTMLElement | undefined>;

const drawers = new WeakMap<Element, Draw>();

/** Marks a card as one that can be read again by itself. `draw` gives nothing once its subject is gone. */
export function live(element: HTMLElement, draw: Draw): HTMLElement {
  element.dataset.live = '';
  drawers.set(element, draw);
  return element;
}

/** What an operator decides by: a card's states, the actions that it offers, and its revision if it has one. */
const standing = (element?: Element): string =>
  [...(element?.querySelectorAll('.badge, .actions > button') ?? [])]
    .filter((part) => part.closest('.card') === element)
    .map(({ textContent }) => textContent)
    .join() + element?.getAttribute('data-revision');

/** The live card around a button. */
export class Card {
  private readonly seen: string;

  private constructor(
    private element: HTMLElement,
    private readonly draw: Draw,
  ) {
    this.seen = standing(element);
  }

  static around(button: Element): Card | undefined {
    const element = button.closest<HTMLElement>('[data-live]');
    const draw = element && drawers.get(element);
    return draw ? new Card(element, draw) : undefined;
  }

  /** Refuses to go on, and shows the card as it now is, if somebody else has acted on it. */
  async requireUnchanged(): Promise<void> {
    const fresh = await this.draw();
    if (standing(fresh) === this.seen) return;
    const message = 'This has changed since you opened it, so nothing was done. Look at it again.';
    this.replace(fresh, h('p', { class: 'error', role: 'alert' }, message));
    throw new Refused(message);
  }

  /** What was done is said even when the card cannot be read again. */
  async say(outcome: string): Promise<void> {
    const fresh = await this.draw().catch(() => card(h('p', 'muted', 'Reload to see how it stands now.')));
    this.replace(fresh, h('p', { class: 'outcome', role: 'status' }, outcome));
  }

  private replace(fresh: HTMLElement = card(), note: HTMLElement): void {
    // A card that shrank would pull the next one under the pointer.
    fresh.style.minHeight = `${this.element.offsetHeight}px`;
    fresh.append(note);
    this.element.replaceWith((this.element = live(fresh, this.draw)));
    note.tabIndex = -1;
    note.focus({ preventScroll: true });
    note.scrollIntoView({ block: 'nearest' });
  }
}
