import { giveUp } from './api.js';
import { Card } from './cards.js';
import { actions, fill, h } from './dom.js';
import { attempt, field, type Field, filled, onSubmit } from './forms.js';
import { done } from './shell.js';

export interface Action {
  label: string;
  tone?: 'primary' | 'danger';
  /** What will happen. With it, the action asks first. */
  ask?: string;
  fields?: Field[];
  /** More to say before it is done, by what has been typed so far. */
  preview?: (values: Record<string, string>) => Promise<string> | undefined;
  /** Gives what to tell the operator afterwards. */
  run(values: Record<string, string>, form: FormData): Promise<string>;
}

export const REASON: Field = {
  name: 'reason',
  label: 'Reason',
  optional: true,
  hint: 'Kept in the audit trail, so do not quote the text.',
};

const DOUBLE_CLICK_MS = 600;
const NEAR_PX = 8;

/** The second half of a double click is dropped, whatever has come to lie under the pointer by then. */
function absorbRepeats({ clientX, clientY, detail }: MouseEvent): void {
  const byKeyboard = detail === 0;
  if (byKeyboard) return;
  const absorb = (again: MouseEvent): void => {
    if (again.detail === 0 || Math.hypot(again.clientX - clientX, again.clientY - clientY) > NEAR_PX) return;
    again.preventDefault();
    again.stopPropagation();
  };
  addEventListener('click', absorb, { capture: true, signal: AbortSignal.timeout(DOUBLE_CLICK_MS) });
}

async function perform({ run }: Action, card?: Card, form?: HTMLFormElement): Promise<void> {
  await card?.requireUnchanged();
  const outcome = await run(form ? filled(form) : {}, new FormData(form));
  form?.closest('dialog')?.close();
  await (card ? card.say(outcome) : done(outcome));
}

function askFirst(what: Action, card?: Card): void {
  const { label, tone, ask, fields = [] } = what;
  const foreseen = h('p', { class: 'notice', role: 'status', hidden: true });
  const cancel = h('button', { type: 'button' }, 'Cancel');
  const agree = h('button', tone ?? 'primary', label);
  const form = h(
    'form',
    'stack',
    h('h2', { id: 'question' }, label),
    h('p', 'said', ask),
    fields.map(field),
    foreseen,
    actions(cancel, agree),
  );
  const dialog = h('dialog', { 'aria-labelledby': 'question' }, form);
  // While a request is under way the dialog stays, or its failure would have nowhere to appear.
  const leave = (event: Event): void => {
    event.preventDefault();
    if (form.ariaBusy) giveUp();
    else dialog.close();
  };
  cancel.addEventListener('click', leave);
  dialog.addEventListener('cancel', leave);
  dialog.addEventListener('close', () => dialog.remove());
  agree.addEventListener('click', absorbRepeats);
  onSubmit(form, () => perform(what, card, form));
  let latest: Promise<string> | undefined;
  const foresee = async (): Promise<void> => {
    const asked = (latest = what.preview?.(filled(form)));
    // A name that is half typed is nobody's yet.
    const text = await asked?.catch(() => undefined);
    if (asked !== latest) return;
    fill(foreseen, text);
    foreseen.hidden = !text;
  };
  form.querySelector('[name=target]')?.addEventListener('input', () => void foresee());
  void foresee();
  document.body.append(dialog);
  dialog.showModal();
}

/** A button, to be placed in `actions()`. In a live card it redraws that card; elsewhere, the section. */
export function action(what: Action): HTMLElement {
  const button = h('button', { class: what.tone, 'aria-haspopup': what.ask && 'dialog' }, what.label);
  button.addEventListener('click', (event) => {
    absorbRepeats(event);
    const card = Card.around(button);
    if (what.ask) askFirst(what, card);
    else void attempt(button.parentElement as HTMLElement, () => perform(what, card));
  });
  return button;
}
