import type { RunResult } from '../src/moderation/cases/review.service.js';
import { type Action, action, REASON } from '/assets/web/actions.js';
import { path, send } from '/assets/web/api.js';
import { actions, card, h, heading } from '/assets/web/dom.js';
import type { Section } from '/assets/web/shell.js';
import { describe, plural } from '/assets/web/text.js';

/** An action on one target, which the operator names unless it is given. */
interface Tool extends Omit<Action, 'run'> {
  target: string;
  run(target: string, reason?: string): Promise<string>;
}

function redaction(label: string, target: string, collection: string, what: string): Tool {
  return {
    label,
    target,
    tone: 'danger',
    ask: `This erases ${what} for good. It cannot be undone.`,
    fields: [REASON],
    async run(id, reason) {
      await send(path`/admin/${collection}/${id}/redact`, { reason });
      return `Redacted ${id}.`;
    },
  };
}

export const redactMessage = redaction('Redact message', 'Message ID', 'messages', "a message's text");

export const purge: Tool = {
  label: 'Purge author',
  target: 'Name',
  tone: 'danger',
  ask: 'This hides every post of an identity. They can only be restored one by one.',
  fields: [REASON],
  async run(name, reason) {
    const { hidden } = await send<{ hidden: number }>(path`/admin/identities/${name}/purge`, { reason });
    return `Hid ${plural(hidden, 'post')} of ${name}.`;
  },
};

const unlock: Tool = {
  label: 'Unlock topic',
  target: 'Topic ID',
  ask: 'This lets a topic that removals have locked take replies again.',
  async run(id) {
    await send(path`/admin/topics/${id}/unlock`);
    return `Unlocked ${id}.`;
  },
};

export function use(tool: Tool, given?: string): HTMLElement {
  return action({
    ...tool,
    fields: [{ name: 'target', label: tool.target, value: given }, ...(tool.fields ?? [])],
    run: ({ target = '', reason }) => tool.run(target, reason),
  });
}

export function runBatch(): HTMLElement {
  return action({
    label: 'Run the batch',
    tone: 'primary',
    run: async () => `The batch has ended. ${describe(await send<RunResult>('/admin/moderation/run'))}`,
  });
}

export const tools: Section = {
  title: 'Tools',
  intro: 'Act on something that you know by its name or ID.',
  render: () => [
    card(
      heading('Erase a leak'),
      h(
        'p',
        'muted',
        'Redaction removes text from the database. It does not reach backups, or copies that readers made.',
      ),
      actions(
        use(redactMessage),
        use(redaction('Redact room', 'Room', 'rooms', "a room's description and charters")),
        use(
          redaction('Redact profile', 'Name', 'identities', "an identity's profile text and presence note"),
        ),
      ),
    ),
    card(
      heading('Stop a flood'),
      h('p', 'muted', 'A purge hides all that one identity has posted.'),
      actions(use(purge)),
    ),
    card(heading('Reopen a topic'), h('p', 'muted', 'Repeated removals lock a topic.'), actions(use(unlock))),
  ],
};
