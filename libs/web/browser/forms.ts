import { giveUp, Refused } from './api.js';
import { h } from './dom.js';

export interface Field {
  /** As the API names it, so that a refusal finds its field. `target` is the one that goes into the path. */
  name: string;
  label: string;
  type?: 'text' | 'number' | 'date' | 'checkbox' | 'select';
  optional?: boolean;
  value?: string;
  hint?: string;
  /** The options of a select, or several checkboxes under one name. */
  choices?: [value: string, label: string][];
}

export function field({ name, label, type, optional, value, hint, choices }: Field): HTMLElement {
  const id = `field-${name}`;
  const help = hint && h('small', {}, hint);
  if (type === 'checkbox') {
    const boxes = (choices ?? [['true', label]]).map(([choice, text]) =>
      h('label', 'choice', h('input', { type, name, value: choice, required: !choices && !optional }), text),
    );
    return choices ? h('fieldset', 'field', h('legend', {}, label), boxes) : h('div', 'field', boxes);
  }
  const control =
    type === 'select'
      ? h(
          'select',
          { id, name },
          choices?.map(([choice, text]) => h('option', { value: choice, selected: choice === value }, text)),
        )
      : h('input', { id, name, type, value, required: !optional, autocomplete: 'off' });
  return h('div', 'field', h('label', { for: id }, optional ? `${label} (optional)` : label), control, help);
}

/** The text fields that were filled in. */
export function filled(form: HTMLFormElement): Record<string, string> {
  const entries = [...new FormData(form)].map(([name, value]) => [name, (value as string).trim()] as const);
  return Object.fromEntries(entries.filter(([, value]) => value));
}

const SLOW_MS = 1500;

/** A dialog has a Cancel of its own. */
function offerCancel(place: HTMLElement): () => void {
  const cancel = h('button', { type: 'button' }, 'Cancel');
  cancel.addEventListener('click', giveUp);
  const note = h('p', 'waiting', 'Waiting for the server… ', cancel);
  const timer = setTimeout(() => place.closest('dialog') ?? place.append(note), SLOW_MS);
  return () => (clearTimeout(timer), note.remove());
}

/** Runs `work` once at a time, and shows a failure at the field that caused it, or else at the end of `place`. */
export async function attempt(place: HTMLElement, work: () => Promise<unknown>): Promise<void> {
  if (place.ariaBusy) return;
  place.ariaBusy = 'true';
  for (const old of place.querySelectorAll('.error')) old.remove();
  for (const old of place.querySelectorAll('[aria-invalid]')) old.ariaInvalid = null;
  const withdraw = offerCancel(place);
  try {
    await work();
  } catch (error) {
    const name = error instanceof Refused && (error.status === 404 ? 'target' : error.field);
    const controls = [...place.querySelectorAll<HTMLInputElement>('input, select, textarea')];
    const cause = controls.find((control) => (control.name || control.id) === name);
    const message = (error as Error).message.replace(cause ? `${name} must` : /^$/, 'This must');
    (cause?.closest('.field') ?? place).append(h('p', { class: 'error', role: 'alert' }, message));
    cause?.setAttribute('aria-invalid', 'true');
    cause?.focus();
  } finally {
    withdraw();
    place.ariaBusy = null;
  }
}

export function onSubmit(form: HTMLFormElement, work: () => Promise<unknown>): void {
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    void attempt(form, () => {
      // The browser takes spaces for an answer.
      const blank = [...form.querySelectorAll<HTMLInputElement>('[required]')].find(
        ({ value }) => !value.trim(),
      );
      if (blank) throw new Refused('Fill this in.', blank.name || blank.id);
      return work();
    });
  });
}
