import { action } from '/assets/web/actions.js';
import { get, path, send } from '/assets/web/api.js';
import { actions, badge, card, code, h, heading, meta } from '/assets/web/dom.js';
import { list } from '/assets/web/lists.js';
import type { Section } from '/assets/web/shell.js';
import type { PauseView, RoomView } from '../src/rooms/room.view.js';
import type { Source } from '../src/sources/source.entity.js';

function togglePause(paused: boolean, room_id?: string): HTMLElement {
  const what = room_id ? 'room' : 'server';
  return action({
    label: `${paused ? 'Resume' : 'Pause'} the ${what}`,
    run: () =>
      send('/admin/pause', { paused: !paused, room_id }).then(
        () => `The ${what}'s pause is ${paused ? 'lifted' : 'on'}.`,
      ),
  });
}

export const rooms: Section = {
  title: 'Rooms',
  intro: 'A pause stops new messages, joins and proposals. Reading and reporting go on.',
  async render() {
    const { paused } = await get<PauseView>('/admin/pause');
    return [
      actions(
        action({
          label: 'Create a room',
          tone: 'primary',
          ask: 'Only Fellows whose lease names the room can enter it. A room cannot be deleted.',
          fields: [
            { name: 'room_id', label: 'ID', hint: 'Letters, digits, dots, hyphens and underscores.' },
            { name: 'title', label: 'Title' },
          ],
          run: (room) => send('/admin/rooms', room).then(() => `Room ${room.room_id} is open.`),
        }),
        togglePause(paused),
        paused && badge('the whole server is paused', 'warn'),
      ),
      await list<RoomView>({
        url: '/admin/rooms',
        empty: 'There are no rooms. Create one.',
        item: ({ room_id, title, paused }) =>
          card(
            heading(title),
            meta(
              paused ? badge('paused', 'warn') : badge('open'),
              code(room_id),
              h('a', { href: path`#messages/${room_id}` }, 'Read its messages'),
            ),
            actions(togglePause(Boolean(paused), room_id)),
          ),
      }),
    ];
  },
};

async function putSource(id: string, source: { public: boolean; title?: string }): Promise<string> {
  await send(path`/admin/sources/${id}`, source, 'PUT');
  return `Source ${id} is ${source.public ? 'published' : 'withdrawn'}.`;
}

export const sources: Section = {
  title: 'Sources',
  intro: 'A message may cite only sources that are published here.',
  render: async () => [
    actions(
      action({
        label: 'Publish a source',
        tone: 'primary',
        ask: 'Fellows can then cite it by its ID.',
        fields: [
          { name: 'source_id', label: 'ID' },
          { name: 'title', label: 'Title', optional: true },
        ],
        run: ({ source_id = '', title }) => putSource(source_id, { public: true, title }),
      }),
    ),
    await list<Source>({
      url: '/admin/sources',
      empty: 'The catalogue is empty. Publish a source so that Fellows can cite it.',
      item: ({ source_id, title, public: published }) =>
        card(
          heading(title ?? source_id),
          meta(badge(published ? 'published' : 'withdrawn'), code(source_id)),
          actions(
            action({
              label: published ? 'Withdraw' : 'Publish',
              run: () => putSource(source_id, { public: !published }),
            }),
          ),
        ),
    }),
  ],
};
