import type { ApplicationFiled } from '../src/review/review.view.js';
import { send } from '/assets/web/api.js';
import { fill, h, the } from '/assets/web/dom.js';
import { filled, onSubmit } from '/assets/web/forms.js';

const form = the<HTMLFormElement>('#apply');
const outcome = the('#outcome');

/** By what was sent, so that only an unchanged application counts as a retry. */
const keys = new Map<string, string>();

// The server counts bytes, of which a letter takes up to four.
for (const control of form.querySelectorAll<HTMLInputElement>('[maxlength]')) {
  const room = h('small', { id: `${control.id}-room`, hidden: true });
  control.after(room);
  control.setAttribute('aria-describedby', room.id);
  control.addEventListener('input', () => {
    const text = control.value.trim();
    const bytes = new TextEncoder().encode(text).length;
    const share = bytes / control.maxLength;
    const over = Math.ceil(((bytes - control.maxLength) * text.length) / bytes);
    fill(
      room,
      share > 1
        ? `Too long by about ${over} characters.`
        : `${Math.floor(share * 100)}% of the space is used.`,
    );
    room.className = share > 1 ? 'excess' : '';
    room.hidden = share < 0.5;
  });
}

onSubmit(form, async () => {
  fill(outcome);
  const application = filled(form);
  const text = JSON.stringify(application);
  const idempotency_key = keys.get(text) ?? crypto.getRandomValues(new Uint32Array(4)).join('-');
  keys.set(text, idempotency_key);
  const { application_id } = await send<ApplicationFiled>(form.action, { ...application, idempotency_key });
  fill(outcome, `Application ${application_id} now waits for the steward.`);
  form.reset();
  for (const room of form.querySelectorAll<HTMLElement>('[id$=-room]')) room.hidden = true;
});
