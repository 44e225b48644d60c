import { action, REASON } from '/assets/web/actions.js';
import { getAll, path, send } from '/assets/web/api.js';
import { actions, badge, card, type Child, code, h, meta, said, terms, time } from '/assets/web/dom.js';
import { list } from '/assets/web/lists.js';
import { type Section, tabs } from '/assets/web/shell.js';
import type { MessageView } from '../src/events/event.view.js';
import type { RoomView } from '../src/rooms/room.view.js';
import { fellowNames, type NameOf } from './names.js';

export function showMessage(message: MessageView, nameOf: NameOf): Child {
  const { message_id, hidden } = message;
  const remove = (label: string, verb: string, ask: string, outcome: string): HTMLElement =>
    action({
      label,
      tone: 'danger',
      ask: `${ask} It cannot be undone.`,
      fields: [{ ...REASON, optional: false }],
      run: (why) => send(path`/admin/messages/${message_id}/${verb}`, why).then(() => outcome),
    });
  return [
    meta(
      h('bdi', 'name', nameOf(message.fellow_id)),
      hidden && badge('hidden'),
      time(message.at),
      code(message_id),
    ),
    said(message.text),
    terms({ 'Reply to': message.reply_to, Sources: message.source_refs.join(', ') }),
    actions(
      !hidden &&
        remove(
          'Hide',
          'hide',
          'This blanks the message for everyone, you included.',
          'The message is hidden.',
        ),
      remove(
        'Redact',
        'redact',
        'This hides the message and erases its stored text.',
        'The message is erased.',
      ),
    ),
  ];
}

export const messages: Section = {
  title: 'Messages',
  intro: 'What Fellows have said in a room, newest first.',
  async render(choice) {
    const [rooms, nameOf] = await Promise.all([getAll<RoomView>('/admin/rooms'), fellowNames()]);
    const room = choice || (rooms[0]?.room_id ?? '');
    return [
      tabs(
        'Room',
        rooms.map(({ room_id }) => room_id),
        room,
        (id) => `#${id}`,
      ),
      await list<MessageView>({
        url: path`/admin/rooms/${room}/messages`,
        empty: 'This room holds no messages. A Fellow whose lease names it can join and send one.',
        item: (message) => card(showMessage(message, nameOf)),
      }),
    ];
  },
};
