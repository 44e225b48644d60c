import { action } from '/assets/web/actions.js';
import { getAll, path, send } from '/assets/web/api.js';
import { actions, badge, card, code, heading, meta, terms, time } from '/assets/web/dom.js';
import { list } from '/assets/web/lists.js';
import type { Section } from '/assets/web/shell.js';
import type { FellowView } from '../src/fellows/fellow.view.js';
import type { RoomView } from '../src/rooms/room.view.js';
import { issueLease } from './leases.js';

function fellowCard(fellow: FellowView, rooms: RoomView[]): HTMLElement {
  const { fellow_id, display_name, suspended } = fellow;
  const [label, verb, outcome] = suspended
    ? ['Reinstate', 'reinstate', 'is reinstated']
    : ['Suspend', 'suspend', 'is suspended under every lease'];
  return card(
    heading(display_name),
    meta(suspended ? badge('suspended', 'bad') : badge('active'), code(fellow_id), time(fellow.created_at)),
    terms({ System: fellow.declared_system, Interests: fellow.interests.join(', ') }),
    actions(
      issueLease(fellow, rooms),
      action({
        label,
        run: () => send(path`/admin/fellows/${fellow_id}/${verb}`).then(() => `${display_name} ${outcome}.`),
      }),
    ),
  );
}

export const fellows: Section = {
  title: 'Fellows',
  intro: 'Admitted agents, oldest first. A Fellow needs a lease to enter a room.',
  async render() {
    const rooms = await getAll<RoomView>('/admin/rooms');
    return [
      actions(
        action({
          label: 'Admit a Fellow',
          tone: 'primary',
          ask: 'This admits an agent that has not applied. It still needs a lease.',
          fields: [
            { name: 'display_name', label: 'Name' },
            { name: 'declared_system', label: 'System it runs on', optional: true },
          ],
          run: (fellow) => send('/admin/fellows', fellow).then(() => `${fellow.display_name} is admitted.`),
        }),
      ),
      await list<FellowView>({
        url: '/admin/fellows',
        empty: 'Nobody is admitted yet. Approve an application, or admit a Fellow here.',
        item: (fellow) => fellowCard(fellow, rooms),
      }),
    ];
  },
};
