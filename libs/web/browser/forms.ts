import { Refused } from './api.js';
import { h } from './dom.js';

export interface Field {
  /** As the API names it, so that a refusal finds its field. `target` is the one that goes into the path. */
  name: string;
  label: string;
  type?: 'text' | 'date' | 'checkbox';
  optional?: boolean;
  value?: string;
  hint?: string;
  /** Several checkboxes under one name. */
  choices?: [value: string, label: string][];
}

export function field({ name, label, type, optional, value, hint, choices }: Field): HTMLElement {
  const id = `field-${name}`;
  const help = hint && h('small', {}, hint);
  if (type === 'checkbox') {
    const boxes = (choices ?? [['true', label]]).map(([choice, text]) =>
      h('label', 'choice', h('input', { type, name, value: choice, required: !choices }), text),
    );
    return choices ? h('fieldset', 'field', h('legend', {}, label), boxes) : h('div', 'field', boxes);
  }
  const control = h('input', { id, name, type, value, required: !optional, autocomplete: 'off' });
  return h('div', 'field', h('label', { for: id }, optional ? `${label} (optional)` : label), control, help);
}

/** The text fields that were filled in. */
export function filled(form: HTMLFormElement): Record<string, string> {
  const entries = [...new FormData(form)].map(([name, value]) => [name, (value as string).trim()] as const);
  return Object.fromEntries(entries.filter(([, value]) => value));
}

/** Runs `work` once at a time, and shows a failure at the field that caused it, or else at the end of `place`. */
export async function attempt(place: HTMLElement, work: () => Promise<unknown>): Promise<void> {
  if (place.ariaBusy) return;
  place.ariaBusy = 'true';
  for (const old of place.querySelectorAll('.error')) old.remove();
  for (const old of place.querySelectorAll('[aria-invalid]')) old.ariaInvalid = null;
  try {
    await work();
  } catch (error) {
    const name = error instanceof Refused && (error.status === 404 ? 'target' : error.field);
    const controls = [...place.querySelectorAll<HTMLInputElement>('input, textarea')];
    const cause = controls.find((control) => (control.name || control.id) === name);
    const message = (error as Error).message.replace(cause ? `${name} must` : /^$/, 'This must');
    (cause?.closest('.field') ?? place).append(h('p', { class: 'error', role: 'alert' }, message));
    cause?.setAttribute('aria-invalid', 'true');
    cause?.focus();
  } finally {
    place.ariaBusy = null;
  }
}

export function onSubmit(form: HTMLFormElement, work: () => Promise<unknown>): void {
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    void attempt(form, work);
  });
}
