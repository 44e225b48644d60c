import type { StewardMessage } from '../src/oversight/oversight.view.js';
import type { RoomView } from '../src/rooms/room.view.js';
import { fellowLink } from './names.js';
import { action, REASON } from '/assets/web/actions.js';
import { get, getAll, path, send } from '/assets/web/api.js';
import { actions, badge, card, code, link, meta, said, terms, time } from '/assets/web/dom.js';
import { list } from '/assets/web/lists.js';
import { tabs } from '/assets/web/place.js';
import type { Section } from '/assets/web/shell.js';

function messageCard(message: StewardMessage): HTMLElement {
  const { message_id, room_id, hidden, redacted } = message;
  const remove = (label: string, verb: string, ask: string, outcome: string): HTMLElement =>
    action({
      label,
      tone: 'danger',
      ask: `${ask} It cannot be undone.`,
      fields: [{ ...REASON, optional: false }],
      run: (why) => send(path`/admin/messages/${message_id}/${verb}`, why).then(() => outcome),
    });
  return card(
    meta(
      fellowLink(message.fellow_id, message.fellow_name),
      hidden && badge(redacted ? 'redacted' : 'hidden'),
    ),
    said(message.text),
    terms({ 'Reply to': message.reply_to, Sources: message.source_refs.join(', ') }),
    meta(link(`messages/${room_id}`, `#${room_id}`), time(message.at), code(message_id)),
    actions(
      !hidden &&
        remove(
          'Hide',
          'hide',
          'This blanks the message for everyone, you included.',
          'The message is hidden.',
        ),
      !redacted &&
        remove(
          'Redact',
          'redact',
          'This hides the message and erases its text. It also erases the reason of every report, and the note of every proposal, that names it, pending ones too: read those first.',
          'The message is erased.',
        ),
    ),
  );
}

export const MESSAGES = {
  item: messageCard,
  reread: ({ message_id }: { message_id: string }): Promise<StewardMessage> =>
    get(path`/admin/messages/${message_id}`),
};

export const messages: Section = {
  title: 'Messages',
  intro: "What Fellows have said in a room, newest first. A Fellow's page has its messages of all rooms.",
  async render(choice) {
    const rooms = (await getAll<RoomView>('/admin/rooms')).map(({ room_id }) => room_id);
    const room = choice || (rooms[0] ?? '');
    return [
      tabs('Room', rooms, room, (id) => `#${id}`),
      await list<StewardMessage>({
        ...MESSAGES,
        url: path`/admin/rooms/${room}/messages`,
        search: 'words, Fellow or ID',
        empty: 'This room holds no messages. A Fellow whose lease names it can join and send one.',
      }),
    ];
  },
};
