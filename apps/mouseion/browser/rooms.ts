import type { PauseView, RoomView } from '../src/rooms/room.view.js';
import type { Source } from '../src/sources/source.entity.js';
import { action } from '/assets/web/actions.js';
import { get, getOne, path, Refused, send } from '/assets/web/api.js';
import { actions, badge, card, code, heading, link, meta } from '/assets/web/dom.js';
import { list } from '/assets/web/lists.js';
import type { Section } from '/assets/web/shell.js';

function togglePause(paused: boolean, room_id?: string): HTMLElement {
  const what = room_id ? 'room' : 'server';
  return action({
    label: `${paused ? 'Resume' : 'Pause'} the ${what}`,
    async run() {
      if (!room_id && (await get<PauseView>('/admin/pause')).paused !== paused)
        return `Somebody else has already ${paused ? 'resumed' : 'paused'} the server.`;
      await send('/admin/pause', { paused: !paused, room_id });
      return `The ${what}'s pause is ${paused ? 'lifted' : 'on'}.`;
    },
  });
}

export const rooms: Section = {
  title: 'Rooms',
  intro: 'A pause stops new messages, joins and proposals. Reading and reporting go on.',
  async render() {
    const { paused: allPaused } = await get<PauseView>('/admin/pause');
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
          async run({ room_id = '', title }) {
            const room = await send<RoomView>('/admin/rooms', { room_id: room_id.replace(/^#/, ''), title });
            return `Room #${room.room_id} is made.`;
          },
        }),
        togglePause(allPaused),
        allPaused && badge('the whole server is paused', 'warn'),
      ),
      await list<RoomView>({
        url: '/admin/rooms',
        search: 'title or ID',
        reread: ({ room_id }) => getOne('/admin/rooms', { id: room_id }),
        empty: 'There are no rooms. Create one.',
        item: ({ room_id, title, paused }) =>
          card(
            heading(link(`messages/${room_id}`, title)),
            meta(
              paused || allPaused
                ? badge(paused ? 'paused' : 'paused with the server', 'warn')
                : badge('open'),
              code(room_id),
              link(`leases?q=${room_id}`, 'Its leases'),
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
          {
            name: 'replace',
            label: 'Replace a source that is already there',
            type: 'checkbox',
            optional: true,
          },
        ],
        async run({ source_id = '', title, replace }) {
          const known = await getOne<Source>('/admin/sources', { id: source_id });
          if (known && !replace)
            throw new Refused(
              `This ID is taken, by “${known.title ?? source_id}”. Choose another, or tick Replace.`,
              'source_id',
            );
          return putSource(source_id, { public: true, title });
        },
      }),
    ),
    await list<Source>({
      url: '/admin/sources',
      search: 'title or ID',
      reread: ({ source_id }) => getOne('/admin/sources', { id: source_id }),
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
