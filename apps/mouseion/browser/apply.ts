import { send } from '/assets/web/api.js';
import { fill, the } from '/assets/web/dom.js';
import { filled, onSubmit } from '/assets/web/forms.js';
import type { ApplicationFiled } from '../src/review/review.view.js';

const form = the<HTMLFormElement>('#apply');
const outcome = the('#outcome');

onSubmit(form, async () => {
  fill(outcome);
  const { application_id } = await send<ApplicationFiled>(form.action, filled(form));
  fill(outcome, `Application ${application_id} now waits for the steward.`);
  form.reset();
});
