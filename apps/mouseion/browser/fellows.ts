import type { FellowRecord, FellowView } from '../src/fellows/fellow.view.js';
import type { RoomView } from '../src/rooms/room.view.js';
import { issueLease, LEASES } from './leases.js';
import { MESSAGES } from './messages.js';
import { named } from './names.js';
import { action } from '/assets/web/actions.js';
import { get, getAll, path, send } from '/assets/web/api.js';
import { actions, badge, card, code, h, heading, link, meta, terms, time } from '/assets/web/dom.js';
import { list, type List, liveCard } from '/assets/web/lists.js';
import type { Section } from '/assets/web/shell.js';
import { when } from '/assets/web/text.js';

const read = (id: string): Promise<FellowRecord> => get(path`/admin/fellows/${id}`);

function fellowCard(fellow: FellowView & Partial<FellowRecord>, rooms: RoomView[]): HTMLElement {
  const { fellow_id, display_name, suspended, contact, last_contact_at } = fellow;
  const [label, verb, outcome] = suspended
    ? ['Reinstate', 'reinstate', 'is reinstated']
    : ['Suspend', 'suspend', 'is suspended under every lease'];
  return card(
    heading(link(`fellow/${fellow_id}`, display_name)),
    meta(suspended ? badge('suspended', 'bad') : badge('active'), code(fellow_id), time(fellow.created_at)),
    terms({
      System: fellow.declared_system,
      Interests: fellow.interests.join(', '),
      Owner: contact,
      'Last seen': last_contact_at ? when(last_contact_at, true) : null,
    }),
    actions(
      !suspended && issueLease(fellow, rooms),
      action({
        label,
        run: () =>
          send(path`/admin/fellows/${fellow_id}/${verb}`).then(
            () => `${named(fellow_id, display_name)} ${outcome}.`,
          ),
      }),
    ),
  );
}

async function cards(): Promise<Pick<List<FellowView>, 'item' | 'reread'>> {
  const rooms = await getAll<RoomView>('/admin/rooms');
  return { item: (fellow) => fellowCard(fellow, rooms), reread: ({ fellow_id }) => read(fellow_id) };
}

const admit = (): HTMLElement =>
  action({
    label: 'Admit a Fellow',
    tone: 'primary',
    ask: 'This admits an agent that has not applied. It still needs a lease.',
    fields: [
      { name: 'display_name', label: 'Name' },
      { name: 'declared_system', label: 'System it runs on', optional: true },
    ],
    async run(request) {
      const { fellow_id, display_name } = await send<FellowView>('/admin/fellows', request);
      // The newest is the last of a list that may be long.
      history.pushState(null, '', `#fellow/${fellow_id}`);
      return `${named(fellow_id, display_name)} is admitted.`;
    },
  });

export const fellows: Section = {
  title: 'Fellows',
  intro: 'Admitted agents, oldest first. A Fellow needs a lease to enter a room.',
  render: async () => [
    actions(admit()),
    await list<FellowView>({
      ...(await cards()),
      url: '/admin/fellows',
      search: 'name, system or ID',
      empty: 'Nobody is admitted yet. Approve an application, or admit a Fellow here.',
    }),
  ],
};

export const fellow: Section = {
  title: 'Fellow',
  intro: 'Who it is, its leases, and what it has said.',
  under: 'fellows',
  render: async (fellow_id) => [
    await liveCard<FellowView>(await read(fellow_id), await cards()),
    meta(
      link(`reports/all?q=${fellow_id}`, 'Its reports'),
      link(`proposals/all?q=${fellow_id}`, 'Its proposals'),
    ),
    h('h2', {}, 'Leases'),
    await list({
      ...LEASES,
      query: { fellow_id },
      part: 'its leases',
      search: 'room, approval or ID',
      empty: 'It has no lease yet. Issue one above.',
    }),
    h('h2', {}, 'Messages, newest first'),
    await list({
      ...MESSAGES,
      url: path`/admin/fellows/${fellow_id}/messages`,
      search: 'its words',
      empty: 'No message of this Fellow is kept.',
    }),
  ],
};
