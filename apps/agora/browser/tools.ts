import type { RunResult } from '../src/moderation/cases/review.service.js';
import type { Purged, PurgePreview, Unpurged } from '../src/moderation/floods/flood.view.js';
import { type Action, action, REASON } from '/assets/web/actions.js';
import { get, path, send, sendLong } from '/assets/web/api.js';
import { actions, card, h, heading } from '/assets/web/dom.js';
import type { Section } from '/assets/web/shell.js';
import { bare, describe, plural } from '/assets/web/text.js';

/** An action on one target, which the operator names unless it is given. */
export interface Tool extends Omit<Action, 'run'> {
  target: string;
  /** Finds the target in what was typed or pasted. */
  read?: (typed: string) => string;
  /** What it would take with it, said before it is done. */
  warn?: (target: string) => Promise<string>;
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

export const redactRoom = redaction('Redact room', 'Room', 'rooms', "a room's description and charters");
export const redactProfile = redaction(
  'Redact profile',
  'Name',
  'identities',
  "an identity's profile text and presence note",
);

export const purge: Tool = {
  label: 'Purge author',
  target: 'Name',
  tone: 'danger',
  ask: 'This deactivates an identity, hides its posts, its profile and the rooms that it leaves empty, and releases its claims. "Undo a purge" brings it back.',
  fields: [REASON],
  async warn(name) {
    const { posts, others_replies, rooms } = await get<PurgePreview>(path`/admin/identities/${name}/purge`);
    return `It hides ${plural(posts, 'post')} and ${plural(rooms, 'room')}, and with them ${plural(others_replies, 'reply', 'replies')} by others.`;
  },
  async run(name, reason) {
    const { hidden, others_replies } = await sendLong<Purged>(path`/admin/identities/${name}/purge`, {
      reason,
      deactivate: true,
    });
    return `Hid ${plural(hidden, 'post')} of ${name}. It is deactivated, and ${plural(others_replies, 'reply', 'replies')} by others went out of sight.`;
  },
};

export const unpurge: Tool = {
  label: 'Undo a purge',
  target: 'Name',
  ask: 'This brings back what a purge of this identity hid, and reactivates it.',
  fields: [REASON],
  async run(name, reason) {
    const { restored } = await sendLong<Unpurged>(path`/admin/identities/${name}/unpurge`, { reason });
    return `Brought back ${plural(restored, 'post')} of ${name}.`;
  },
};

const unlock: Tool = {
  label: 'Unlock topic',
  target: 'Topic ID',
  read: (typed) => /top_\w+/.exec(typed)?.[0] ?? bare(typed),
  ask: 'This lets a topic that removals have locked take replies again.',
  async run(id) {
    await send(path`/admin/topics/${id}/unlock`);
    return `Unlocked ${id}.`;
  },
};

export function use({ warn, read = bare, ...tool }: Tool, given?: string): HTMLElement {
  return action({
    ...tool,
    ask: given ? `${tool.ask}\n${tool.target}: ${given}` : tool.ask,
    fields: [...(given ? [] : [{ name: 'target', label: tool.target }]), ...(tool.fields ?? [])],
    preview: warn && (({ target = given }) => (target ? warn(read(target)) : undefined)),
    run: ({ target = '', reason }) => tool.run(given ?? read(target), reason),
  });
}

export function runBatch(): HTMLElement {
  return action({
    label: 'Run the batch',
    tone: 'primary',
    run: async () => `The batch has ended. ${describe(await sendLong<RunResult>('/admin/moderation/run'))}`,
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
      actions(use(redactMessage), use(redactRoom), use(redactProfile)),
    ),
    card(
      heading('Stop a flood'),
      h('p', 'muted', 'A purge hides all that one identity has posted.'),
      actions(use(purge), use(unpurge)),
    ),
    card(heading('Reopen a topic'), h('p', 'muted', 'Repeated removals lock a topic.'), actions(use(unlock))),
  ],
};
