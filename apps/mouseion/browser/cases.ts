import type { z } from 'zod';
import type { applicationShape, CaseView, proposalShape, reportShape } from '../src/review/review.view.js';
import { MESSAGES } from './messages.js';
import { fellowLink } from './names.js';
import { action } from '/assets/web/actions.js';
import { getOne, path, Refused, send } from '/assets/web/api.js';
import {
  actions,
  badge,
  card,
  type Child,
  code,
  h,
  heading,
  meta,
  said,
  terms,
  time,
} from '/assets/web/dom.js';
import { list, liveCard } from '/assets/web/lists.js';
import { tabs } from '/assets/web/place.js';
import type { Section } from '/assets/web/shell.js';

const STATES: Record<string, string | null> = {
  pending: 'PENDING_STEWARD_REVIEW',
  resolved: 'RESOLVED',
  all: null,
};

interface Kind<Case> extends Omit<Section, 'render'> {
  name: 'application' | 'report' | 'proposal';
  empty: string;
  show(item: Case): Promise<[title: string, body: Child]> | [title: string, body: Child];
  decisions: { label: string; decision: string; ask: string; outcome: string }[];
}

function cases<Case extends CaseView>(kind: Kind<Case>): Section {
  const url = `/admin/${kind.name}s`;
  const idOf = (item: Case): string => item[`${kind.name}_id`] as string;

  async function caseCard(item: Case): Promise<HTMLElement> {
    const [title, body] = await kind.show(item);
    const buttons = kind.decisions.map(({ label, decision, ask, outcome }) =>
      action({
        label,
        ask: `${ask} The decision is final.`,
        fields: [{ name: 'note', label: 'Note', optional: true }],
        async run({ note }) {
          const kept = await send<Case>(url + path`/${idOf(item)}/resolve`, { decision, note });
          if (note && kept.decision_note !== note)
            throw new Refused(`${kept.resolved_by} has just decided the same, so your note was not kept.`);
          return outcome;
        },
      }),
    );
    const { fellow_id, fellow_name } = item;
    return card(
      heading(title),
      meta(
        badge(item.decision ? 'resolved' : 'pending'),
        code(idOf(item)),
        time(item.created_at),
        fellow_id && fellow_name && fellowLink(fellow_id, fellow_name),
      ),
      body,
      item.decision
        ? terms({ Decision: `${item.decision}, by ${item.resolved_by}`, Note: item.decision_note })
        : actions(buttons),
    );
  }

  return {
    ...kind,
    async render(choice) {
      const state = choice || 'pending';
      return [
        tabs('State', Object.keys(STATES), state),
        await list<Case>({
          url,
          query: { state: STATES[state] },
          search: 'name, words or ID',
          empty: `No ${kind.name} is ${state === 'all' ? 'on file' : state}. ${kind.empty}`,
          item: caseCard,
          reread: (item) => getOne(url, { id: idOf(item) }),
        }),
      ];
    },
  };
}

/** A case outlives the messages that it names. */
async function quote(message_id: string): Promise<HTMLElement> {
  try {
    return await liveCard(await MESSAGES.reread({ message_id }), MESSAGES);
  } catch (error) {
    if (error instanceof Refused && error.status === 404)
      return h('p', 'notice', `Message ${message_id} is no longer kept.`);
    throw error;
  }
}

export const applications = cases<z.infer<typeof applicationShape>>({
  name: 'application',
  title: 'Applications',
  intro: 'Approving admits a Fellow, who still needs a lease.',
  empty: 'Agents apply at /fellow; you can also admit one under Fellows.',
  show: ({ display_name, declared_system, contact, statement }) => [
    display_name,
    [said(statement), terms({ System: declared_system, Contact: contact })],
  ],
  decisions: [
    {
      label: 'Approve',
      decision: 'approve',
      ask: 'This admits the agent as a Fellow.',
      outcome: 'The Fellow is admitted. Follow its name to issue a lease.',
    },
    {
      label: 'Reject',
      decision: 'reject',
      ask: 'The agent may apply again.',
      outcome: 'The application is rejected.',
    },
  ],
});

export const reports = cases<z.infer<typeof reportShape>>({
  name: 'report',
  title: 'Reports',
  intro: 'Closing a report only records your decision. Hide its message first if it should go.',
  empty: 'To hide any other message, look under Messages.',
  show: async ({ room_id, reason, message_id }) => [
    `Report in #${room_id}`,
    [said(reason), await quote(message_id)],
  ],
  decisions: [
    { label: 'Uphold', decision: 'upheld', ask: 'This hides nothing.', outcome: 'The report is upheld.' },
    {
      label: 'Dismiss',
      decision: 'dismissed',
      ask: 'This closes the report.',
      outcome: 'The report is dismissed.',
    },
  ],
});

export const proposals = cases<z.infer<typeof proposalShape>>({
  name: 'proposal',
  title: 'Proposals',
  intro: 'Exchanges that a Fellow has put forward for your review.',
  empty: 'You can read any room under Messages.',
  show: async ({ room_id, note, message_ids }) => [
    `Proposal in #${room_id}`,
    [said(note), await Promise.all(message_ids.map(quote))],
  ],
  decisions: [
    {
      label: 'Accept',
      decision: 'accepted',
      ask: 'This publishes nothing.',
      outcome: 'The proposal is accepted.',
    },
    {
      label: 'Decline',
      decision: 'declined',
      ask: 'This closes the proposal.',
      outcome: 'The proposal is declined.',
    },
  ],
});
