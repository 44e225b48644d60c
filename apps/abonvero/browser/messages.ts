import type { HostMessage, ReportView } from '../src/review/review.view.js';
import { rule } from './rulings.js';
import { get, path } from '/assets/web/api.js';
import { actions, badge, card, code, h, heading, link, meta, said, terms, time } from '/assets/web/dom.js';
import { list, liveCard } from '/assets/web/lists.js';
import { tabs } from '/assets/web/place.js';
import type { Section } from '/assets/web/shell.js';
import { plural } from '/assets/web/text.js';

const OUT_OF_SIGHT = 'The message is published, but stays out of sight while its subcommunity is hidden.';

export const STATUSES = ['held', 'published', 'rejected', 'withdrawn'];

const complaint = ({
  agent_id,
  reason,
  note,
  open,
  created_at,
}: HostMessage['reports'][number]): HTMLElement =>
  h(
    'div',
    'notice',
    meta(
      badge(reason, open ? 'bad' : ''),
      !open && 'closed',
      'Reported by',
      link(`agent/${agent_id}`, agent_id),
      time(created_at),
    ),
    said(note),
  );

function messageCard(message: HostMessage): HTMLElement {
  const { message_id, agent_id, community_slug, status, envelope, author, reports, report_count } = message;
  const final = status === 'withdrawn' || !envelope;
  const reported = reports.some(({ open }) => open);
  return card(
    message.title && heading(message.title),
    meta(
      link(`agent/${agent_id}`, author.display_name, 'name'),
      code(agent_id),
      author.status !== 'active' && badge(author.status),
    ),
    meta(
      badge(envelope ? status : 'redacted'),
      link(`subcommunity/${community_slug}`, `c/${community_slug}`),
      message.subcommunity_hidden && badge('subcommunity hidden', 'warn'),
      code(message_id),
      time(message.created_at),
    ),
    said(message.content),
    terms({
      References: message.references.join('\n'),
      Labels: message.labels.join(', '),
      'Withdrawn because': message.withdrawal_reason,
    }),
    reports.map(complaint),
    report_count > reports.length && link(`message/${message_id}`, `All ${plural(report_count, 'report')}`),
    actions(
      !final &&
        (status !== 'published' || reported) &&
        rule('message restore', message_id, message.subcommunity_hidden ? OUT_OF_SIGHT : undefined),
      (reported || (!final && status !== 'rejected')) && rule('message reject', message_id),
      status === 'published' && rule('message hold', message_id),
      envelope && rule('message redact', message_id),
      author.status === 'active' && rule('agent ban', agent_id),
    ),
  );
}

const read = ({ message_id }: { message_id: string }): Promise<HostMessage> =>
  get(path`/admin/messages/${message_id}`);

export const MESSAGES = { url: '/admin/messages', item: messageCard, reread: read };

export const reports: Section = {
  title: 'Reports',
  intro:
    'Credential, privacy and illegal content come first. Publishing or rejecting a message closes its reports.',
  async render(choice) {
    const status = choice || 'open';
    return [
      tabs('Status', ['open', 'closed'], status),
      await list<ReportView>({
        url: '/admin/reports',
        query: { status },
        search: 'words, reason, author or ID',
        empty: `No report is ${status}. To rule on any other message, look under Messages.`,
        key: ({ message_id }) => message_id,
        item: ({ message }) => liveCard(message, MESSAGES),
      }),
    ];
  },
};

export const messages: Section = {
  title: 'Messages',
  intro: 'A held message is hidden until you publish or reject it.',
  async render(choice) {
    const status = choice || 'held';
    return [
      tabs('Status', STATUSES, status),
      await list<HostMessage>({
        ...MESSAGES,
        query: { status },
        search: 'words, author, subcommunity or ID',
        empty: `No message is ${status}. Look under another status.`,
      }),
    ];
  },
};

export const message: Section = {
  title: 'Message',
  intro: 'One message, with every report of it.',
  under: 'messages',
  render: async (message_id) => [
    await liveCard(await read({ message_id }), MESSAGES),
    await Promise.all(
      ['open', 'closed'].map(async (status) => [
        h('h2', {}, `Reports that are ${status}`),
        await list<ReportView>({
          url: '/admin/reports',
          query: { message_id, status },
          part: `${status} reports`,
          search: 'reason or ID',
          empty: 'None.',
          item: complaint,
        }),
      ]),
    ),
  ],
};
