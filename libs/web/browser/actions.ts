import { actions, h } from './dom.js';
import { attempt, field, type Field, filled, onSubmit } from './forms.js';
import { done } from './shell.js';

export interface Action {
  label: string;
  tone?: 'primary' | 'danger';
  /** What will happen. With it, the action asks first. */
  ask?: string;
  fields?: Field[];
  /** Gives what to tell the operator afterwards. */
  run(values: Record<string, string>, form: FormData): Promise<string>;
}

export const REASON: Field = {
  name: 'reason',
  label: 'Reason',
  optional: true,
  hint: 'Kept in the audit trail, so do not quote the text.',
};

function askFirst({ label, tone, ask, fields = [], run }: Action): void {
  const cancel = h('button', { type: 'button' }, 'Cancel');
  const form = h(
    'form',
    'stack',
    h('h2', { id: 'question' }, label),
    h('p', 'said', ask),
    fields.map(field),
    actions(cancel, h('button', tone ?? 'primary', label)),
  );
  const dialog = h('dialog', { 'aria-labelledby': 'question' }, form);
  cancel.addEventListener('click', () => dialog.close());
  dialog.addEventListener('close', () => dialog.remove());
  // Closing it now would leave a refusal nowhere to appear.
  dialog.addEventListener('cancel', (event) => form.ariaBusy && event.preventDefault());
  onSubmit(form, async () => {
    cancel.disabled = true;
    const message = await run(filled(form), new FormData(form)).finally(() => (cancel.disabled = false));
    dialog.close();
    await done(message);
  });
  document.body.append(dialog);
  dialog.showModal();
}

/** A button, to be placed in `actions()`. */
export function action(what: Action): HTMLElement {
  const button = h('button', { class: what.tone, 'aria-haspopup': what.ask && 'dialog' }, what.label);
  button.addEventListener('click', () => {
    if (what.ask) return askFirst(what);
    void attempt(button.parentElement as HTMLElement, async () => done(await what.run({}, new FormData())));
  });
  return button;
}
