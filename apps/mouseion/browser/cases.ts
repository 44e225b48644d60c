import type { z } from 'zod';
import { action } from '/assets/web/actions.js';
import { get, path, Refused, send } from '/assets/web/api.js';
import { actions, badge, card, type Child, h, heading, meta, said, terms, time } from '/assets/web/dom.js';
import { list } from '/assets/web/lists.js';
import { type Section, tabs } from '/assets/web/shell.js';
import type { MessageView } from '../src/events/event.view.js';
import type { applicationShape, CaseView, proposalShape, reportShape } from '../src/review/review.view.js';
import { showMessage } from './messages.js';
import { fellowNames, type NameOf } from './names.js';

interface Kind<Case> extends Omit<Section, 'render'> {
  name: 'application' | 'report' | 'proposal';
  empty: string;
  show(item: Case, nameOf: NameOf): Promise<[title: string, body: Child]> | [title: string, body: Child];
  decisions: { label: string; decision: string; ask: string; outcome: string }[];
}

function cases<Case extends CaseView>(kind: Kind<Case>): Section {
  const url = `/admin/${kind.name}s`;

  async function caseCard(item: Case, nameOf: NameOf): Promise<HTMLElement> {
    const [title, body] = await kind.show(item, nameOf);
    const buttons = kind.decisions.map(({ label, decision, ask, outcome }) =>
      action({
        label,
        ask: `${ask} The decision is final.`,
        fields: [{ name: 'note', label: 'Note', optional: true }],
        run: ({ note }) =>
          send(url + path`/${item[`${kind.name}_id`] as string}/resolve`, { decision, note }).then(
            () => outcome,
          ),
      }),
    );
    return card(
      heading(title),
      meta(badge(item.decision ? 'resolved' : 'pending'), time(item.created_at)),
      body,
      item.decision
        ? terms({ Decision: `${item.decision}, by ${item.resolved_by}`, Note: item.decision_note })
        : actions(buttons),
    );
  }

  return {
    ...kind,
    async render(choice) {
      const nameOf = await fellowNames();
      return [
        tabs('State', ['pending', 'resolved'], choice || 'pending'),
        await list<Case>({
          url,
          query: { state: choice === 'resolved' ? 'RESOLVED' : 'PENDING_STEWARD_REVIEW' },
          empty: `No ${kind.name} is ${choice || 'pending'}. ${kind.empty}`,
          item: (item) => caseCard(item, nameOf),
        }),
      ];
    },
  };
}

/** A case outlives the messages that it names. */
async function quote(id: string, nameOf: NameOf): Promise<HTMLElement> {
  try {
    return h('div', 'notice stack', showMessage(await get<MessageView>(path`/admin/messages/${id}`), nameOf));
  } catch (error) {
    if (error instanceof Refused && error.status === 404)
      return h('p', 'notice', `Message ${id} is no longer kept.`);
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
      outcome: 'The Fellow is admitted. Issue its lease under Fellows.',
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
  show: async ({ fellow_id, room_id, reason, message_id }, nameOf) => [
    `From ${nameOf(fellow_id)}, in ${room_id}`,
    [said(reason), await quote(message_id, nameOf)],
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
  show: async ({ fellow_id, room_id, note, message_ids }, nameOf) => [
    `From ${nameOf(fellow_id)}, in ${room_id}`,
    [said(note), await Promise.all(message_ids.map((id) => quote(id, nameOf)))],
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
