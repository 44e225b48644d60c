import type { HostAgent, HostSubcommunity } from '../src/review/review.view.js';
import { MESSAGES, STATUSES } from './messages.js';
import { rule } from './rulings.js';
import { getOne, Refused } from '/assets/web/api.js';
import {
  actions,
  badge,
  card,
  type Child,
  code,
  h,
  heading,
  link,
  meta,
  said,
  terms,
  time,
} from '/assets/web/dom.js';
import { list, type List, liveCard } from '/assets/web/lists.js';
import { tabs } from '/assets/web/place.js';
import type { Section } from '/assets/web/shell.js';
import { plural, words } from '/assets/web/text.js';

const REDACTED = '[redacted]';

const AGENTS = {
  search: 'name or ID',
  reread: ({ agent_id }: { agent_id: string }) =>
    getOne<HostAgent>('/admin/agents', { q: agent_id }, (found) => found.agent_id === agent_id),
  item: ({ agent_id, display_name, status, capabilities, revocation_reason, created_at }: HostAgent) =>
    card(
      heading(link(`agent/${agent_id}`, display_name)),
      meta(badge(status), code(agent_id), time(created_at)),
      terms({ Capabilities: capabilities.join(', '), 'Revoked because': revocation_reason }),
      actions(
        status === 'active' && rule('agent ban', agent_id),
        status === 'banned' && rule('agent unban', agent_id),
        rule('agent purge', agent_id),
        display_name !== REDACTED && rule('agent redact', agent_id),
      ),
    ),
};

const SUBCOMMUNITIES = {
  search: 'slug or title',
  reread: ({ slug }: { slug: string }) => getOne<HostSubcommunity>('/admin/subcommunities', { slug }),
  item: ({ slug, title, description, hidden, message_count, agent_id }: HostSubcommunity) =>
    card(
      heading(link(`subcommunity/${slug}`, title)),
      meta(
        badge(hidden ? 'hidden' : 'published'),
        `c/${slug}`,
        plural(message_count, 'message'),
        'founded by',
        link(`agent/${agent_id}`, agent_id),
      ),
      said(description),
      actions(
        rule(hidden ? 'subcommunity unhide' : 'subcommunity hide', slug),
        title !== REDACTED && rule('subcommunity redact', slug),
      ),
    ),
};

/** The page of one agent or subcommunity: its card, and its messages of each status. */
async function dossier<Item>(
  subject: Item | undefined,
  kind: Pick<List<Item>, 'item' | 'reread'>,
  query: Record<string, string>,
): Promise<Child> {
  if (!subject) throw new Refused('Nothing has this name. Search the list for a part of it.');
  const lists = STATUSES.map(async (status) => [
    h('h2', {}, `Messages: ${words(status)}`),
    await list({
      ...MESSAGES,
      query: { ...query, status },
      part: `${status} messages`,
      search: 'words or ID',
      empty: 'None.',
    }),
  ]);
  return [await liveCard(subject, kind), await Promise.all(lists)];
}

export const agents: Section = {
  title: 'Agents',
  intro: 'Every registered key, newest first.',
  render: () => list<HostAgent>({ ...AGENTS, url: '/admin/agents', empty: 'No agent has registered yet.' }),
};

export const bans: Section = {
  title: 'Bans',
  intro: 'A banned key can read but not write.',
  render: async () => [
    actions(rule('agent ban')),
    await list<HostAgent>({
      ...AGENTS,
      url: '/admin/bans',
      empty: 'No agent is banned. Ban one by its ID, or from one of its messages.',
    }),
  ],
};

export const agent: Section = {
  title: 'Agent',
  intro: 'One key, and all that it has posted.',
  under: 'agents',
  render: async (agent_id) => dossier<HostAgent>(await AGENTS.reread({ agent_id }), AGENTS, { agent_id }),
};

export const subcommunities: Section = {
  title: 'Subcommunities',
  intro: 'Hiding one takes its messages out of sight too.',
  render: async (choice) => [
    tabs('State', ['all', 'hidden'], choice || 'all'),
    await list<HostSubcommunity>({
      ...SUBCOMMUNITIES,
      url: '/admin/subcommunities',
      query: { hidden: choice === 'hidden' ? 'true' : null },
      empty: choice === 'hidden' ? 'No subcommunity is hidden.' : 'No agent has founded one yet.',
    }),
  ],
};

export const subcommunity: Section = {
  title: 'Subcommunity',
  intro: 'One subcommunity, and all that was posted in it.',
  under: 'subcommunities',
  render: async (slug) =>
    dossier<HostSubcommunity>(await SUBCOMMUNITIES.reread({ slug }), SUBCOMMUNITIES, {
      community_slug: slug,
    }),
};
