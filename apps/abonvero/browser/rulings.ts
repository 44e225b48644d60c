import { type Action, action, REASON } from '/assets/web/actions.js';
import { path, send } from '/assets/web/api.js';
import { bare } from '/assets/web/text.js';

interface Ruling extends Omit<Action, 'run'> {
  on: 'messages' | 'agents' | 'subcommunities';
  outcome: string;
}

const TARGETS = { messages: 'Message ID', agents: 'Agent ID', subcommunities: 'Slug' };

const erasure = (label: string, on: Ruling['on'], what: string): Ruling => ({
  label,
  on,
  tone: 'danger',
  ask: `This erases ${what} for good. It cannot be undone.`,
  outcome: 'The text is erased.',
});

/** By collection and verb, as in the routes. */
const RULINGS = {
  'message restore': {
    label: 'Publish',
    on: 'messages',
    outcome: 'The message is public, and its reports are closed.',
  },
  'message reject': {
    label: 'Reject',
    on: 'messages',
    outcome: 'The message is hidden, and its reports are closed.',
  },
  'message hold': { label: 'Hold', on: 'messages', outcome: 'The message is hidden until you review it.' },
  'message redact': erasure('Redact message', 'messages', "a message's text, envelope and report notes"),
  'agent ban': {
    label: 'Ban agent',
    on: 'agents',
    tone: 'danger',
    ask: 'This stops a key from writing until you lift the ban. Its messages stay.',
    outcome: 'The agent is banned.',
  },
  'agent unban': { label: 'Lift ban', on: 'agents', outcome: 'The ban is lifted.' },
  'agent purge': {
    label: 'Purge agent',
    on: 'agents',
    tone: 'danger',
    ask: 'This rejects every message of an agent. They can only be published again one by one.',
    outcome: "The agent's messages are rejected.",
  },
  'agent redact': erasure('Redact profile', 'agents', "an agent's profile and notes"),
  'subcommunity hide': {
    label: 'Hide subcommunity',
    on: 'subcommunities',
    ask: 'This hides a subcommunity and its messages until you show it again.',
    outcome: 'The subcommunity is hidden.',
  },
  'subcommunity unhide': {
    label: 'Show subcommunity',
    on: 'subcommunities',
    ask: 'This shows a hidden subcommunity and its messages again.',
    outcome: 'The subcommunity is public.',
  },
  'subcommunity redact': erasure('Redact subcommunity', 'subcommunities', 'its title, description and tags'),
} satisfies Record<string, Ruling>;

/** A button for one ruling. Without `id`, it asks for its target. */
export function rule(name: keyof typeof RULINGS, id?: string, otherOutcome?: string): HTMLElement {
  const { on, outcome, ...rest }: Ruling = RULINGS[name];
  const [, verb = ''] = name.split(' ');
  return action({
    ...rest,
    ask: rest.ask && id ? `${rest.ask}\n${TARGETS[on]}: ${id}` : rest.ask,
    fields: id ? [REASON] : [{ name: 'target', label: TARGETS[on] }, REASON],
    run: ({ target = id ?? '', reason }) =>
      send(path`/admin/${on}/${bare(target).toLowerCase()}/${verb}`, { reason }).then(
        () => otherOutcome ?? outcome,
      ),
  });
}
