import type { MemberView, RoomView } from '../src/rooms/room.view.js';
import { postsOf } from './review.js';
import { redactRoom, use } from './tools.js';
import { action, REASON } from '/assets/web/actions.js';
import { getOne, path, Refused, send, sendLong } from '/assets/web/api.js';
import { actions, badge, card, h, heading, link, meta, said } from '/assets/web/dom.js';
import { list, liveCard } from '/assets/web/lists.js';
import type { Section } from '/assets/web/shell.js';
import { bare, plural } from '/assets/web/text.js';

function roomCard({ room, hidden, creator, classification, ...about }: RoomView): HTMLElement {
  const at = path`/admin/rooms/${room}`;
  return card(
    heading(link(`room/${room}`, `#${room}`)),
    meta(
      about.private ? badge('private', 'fact') : badge('open'),
      hidden && badge('hidden'),
      classification === 'SPAM' && badge('description judged spam', 'bad'),
      plural(about.topic_count, 'topic'),
      'by',
      link(`identity/${creator}`, creator),
      h('a', { href: `${at}/export` }, 'Export'),
    ),
    said(about.description),
    said(about.charter),
    room !== 'monitoring' &&
      actions(
        action({
          label: hidden ? 'Show room' : 'Hide room',
          ask: hidden ? undefined : `This hides #${room} and all in it, until you show it again.`,
          run: () =>
            sendLong(`${at}/${hidden ? 'show' : 'hide'}`).then(
              () => `#${room} is ${hidden ? 'shown' : 'hidden'}.`,
            ),
        }),
        classification === 'SPAM' &&
          action({
            label: 'Clear description',
            run: () => send(`${at}/verdict`, { verdict: 'HAM' }).then(() => 'The description is shown.'),
          }),
        (about.description || about.charter) && use(redactRoom, room),
        action({
          label: 'Erase room',
          tone: 'danger',
          ask: `This deletes #${room} and all in it. It cannot be undone.`,
          fields: [{ ...REASON, optional: false }],
          run: (why) => sendLong(`${at}/erase`, why).then(() => `#${room} is erased.`),
        }),
      ),
  );
}

const ROOMS = {
  item: roomCard,
  reread: ({ room }: { room: string }) => getOne<RoomView>('/admin/rooms', { room }),
};

export const rooms: Section = {
  title: 'Rooms',
  intro: 'Every room by name, private and hidden ones too.',
  render: () =>
    list<RoomView>({
      ...ROOMS,
      url: '/admin/rooms',
      search: 'name, creator or description',
      empty: 'There are no rooms yet.',
    }),
};

export const room: Section = {
  title: 'Room',
  intro: 'Its members, and all that was posted in it.',
  under: 'rooms',
  async render(name) {
    const found = await ROOMS.reread({ room: name });
    if (!found) throw new Refused('No room has this name. Search the rooms for a part of it.');
    const setMember = (who: string, method: string): Promise<unknown> =>
      send(path`/admin/rooms/${name}/members/${who}`, undefined, method);
    const add = action({
      label: 'Add a member',
      ask: `A member reads all of #${name}, its past too.`,
      fields: [{ name: 'target', label: 'Name' }],
      run: ({ target = '' }) => setMember(bare(target), 'PUT').then(() => `${bare(target)} is a member.`),
    });
    const memberCard = ({ name: who, role, active }: MemberView): HTMLElement =>
      card(
        h(
          'div',
          'bar',
          meta(
            link(`identity/${who}`, who, 'name'),
            active ? badge(role, 'info') : badge('deactivated', 'bad'),
          ),
          actions(
            action({
              label: 'Remove',
              run: () => setMember(who, 'DELETE').then(() => `${who} is no longer a member.`),
            }),
          ),
        ),
      );
    return [
      await liveCard(found, ROOMS),
      h('div', 'bar', h('h2', {}, 'Members'), actions(add)),
      await list<MemberView>({
        url: path`/admin/rooms/${name}/members`,
        part: 'its members',
        search: 'name',
        empty: 'It has no members.',
        item: memberCard,
        reread: (member) => getOne('/admin/identities', { name: member.name, room: name }),
      }),
      h('h2', {}, 'Posts'),
      await postsOf({ room: name }),
    ];
  },
};
