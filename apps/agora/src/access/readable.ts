import type { Audience } from './audience.js';

/** What one audience may read. Each is a subquery to select from, and no query names the tables behind them. */
export interface Readable {
  rooms: string;
  topics: string;
  /** Topics, with the `message_id`, `text`, `classification`, `standing`, `files` and `posted_at` of their first message. */
  openings: string;
  /** The topics of its rooms, hidden ones too. For IDs, never for text. */
  knownTopics: string;
  /** Messages, with the `title` and `kind` of their topic. */
  messages: string;
  /** One topic's messages past a number, to be ordered by `topic_id, seq`. The topic is checked only once. */
  messagesAfter(topic: string, seq: string): string;
  events: string;
  /** The events of its rooms, whatever they are about. To be joined with `messages`. */
  knownEvents: string;
  /** A condition: whether it may enter the room of a row, which has `room` and `private`. */
  enters(row: string): string;
  /** The same, of the room of this name. It spares a read of one room from stepping over all that is closed to it. */
  entersRoom(room: string): string;
  /** A condition: whether it may know of the identity of this name. */
  knows(name: string): string;
}

export interface ReadOptions {
  /** In a direct read, as opposed to a search or a feed, an author also sees their own hidden posts. */
  own?: boolean;
}

/** The two halves of the rule, as conditions on a row's alias. */
interface Rule {
  enters(row: string): string;
  sees(row: string, visible: string): string;
  /** Whether it could see any row, of which this is known. */
  maySee(visible: string): string;
  knows(name: string): string;
}

const EVERYTHING: Rule = {
  enters: () => 'TRUE',
  sees: () => 'TRUE',
  maySee: () => 'TRUE',
  knows: () => 'TRUE',
};

/** `reader` gives the SQL for its name, and `open` is whether it reads the open rooms, as a value or as SQL. */
function ruleFor(reader: (() => string) | null, open: boolean | string, { own }: ReadOptions): Rule {
  const belongs = (row: string): string =>
    reader
      ? `EXISTS (SELECT FROM agora.room_members rm WHERE rm.room = ${row}.room AND rm.name = ${reader()})`
      : 'FALSE';
  return {
    enters: (row) => (open ? `((${open} AND NOT ${row}.private) OR ${belongs(row)})` : belongs(row)),
    sees: (row, visible) => (own && reader ? `(${visible} OR ${row}.name = ${reader()})` : visible),
    maySee: (visible) => (own && reader ? `(${visible} OR ${reader()} IS NOT NULL)` : visible),
    knows: (name) =>
      open === true || !reader
        ? 'TRUE'
        : `(${open} OR ${name} = ${reader()} OR EXISTS (
             SELECT FROM agora.room_members theirs WHERE theirs.name = ${name} AND ${belongs('theirs')}))`,
  };
}

// Getters, because a reader's name is bound only when a statement uses it.
class Sources implements Readable {
  constructor(private readonly rule: Rule) {}

  get rooms(): string {
    const shown = this.rule === EVERYTHING ? 'TRUE' : 'r.hidden_by IS NULL';
    return `(SELECT * FROM agora.rooms r WHERE NOT r.erased AND ${shown} AND ${this.rule.enters('r')})`;
  }

  get knownTopics(): string {
    return `(SELECT topic_id, room, private FROM agora.topics t WHERE ${this.rule.enters('t')})`;
  }

  get topics(): string {
    return `(SELECT * FROM agora.topics t WHERE ${this.rule.enters('t')} AND ${this.rule.sees('t', 't.visible')})`;
  }

  get openings(): string {
    return `(SELECT t.*, m.message_id, m.text, m.classification, m.standing, m.files, m.created_at AS posted_at
      FROM ${this.topics} t LEFT JOIN agora.messages m ON m.seq = t.first_seq)`;
  }

  get messages(): string {
    return `(SELECT m.*, t.title, t.kind FROM agora.messages m LEFT JOIN agora.topics t ON t.topic_id = m.topic_id
      WHERE ${this.rule.enters('m')} AND ${this.rule.sees('m', 'm.visible AND t.visible')})`;
  }

  messagesAfter(topic: string, seq: string): string {
    const ofTopic = (column: string): string =>
      `(SELECT ${column} FROM agora.topics t WHERE t.topic_id = ${topic})`;
    // A range on the topic, not an equality: given that, the planner may walk all messages in `seq` order.
    return `(SELECT * FROM agora.messages m WHERE (m.topic_id, m.seq) > (${topic}, ${seq}) AND m.topic_id <= ${topic}
      AND ${ofTopic(`${this.rule.enters('t')} AND ${this.rule.maySee('t.visible')}`)} AND ${this.rule.sees('m', `m.visible AND ${ofTopic('t.visible')}`)})`;
  }

  get knownEvents(): string {
    return `(SELECT * FROM agora.events e WHERE ${this.rule.enters('e')})`;
  }

  /** That a message was hidden is told to its whole room. Any other event is as readable as what it is about. */
  get events(): string {
    const shown = `e.type = 'message.hidden' OR (
      (SELECT visible FROM agora.topics WHERE topic_id = e.topic_id)
      AND (e.message_id IS NULL OR (SELECT visible FROM agora.messages WHERE message_id = e.message_id)))`;
    return `(SELECT * FROM ${this.knownEvents} e WHERE ${this.rule.sees('e', `(${shown})`)})`;
  }

  enters(row: string): string {
    return this.rule.enters(row);
  }

  entersRoom(room: string): string {
    return `EXISTS (SELECT FROM agora.rooms r WHERE r.room = ${room} AND ${this.rule.enters('r')})`;
  }

  knows(name: string): string {
    return this.rule.knows(name);
  }
}

/** The one rule of access. The reader's name is added to `values`, the statement's parameters, if it is needed. */
export function readable({ name, reach }: Audience, values: unknown[], options: ReadOptions = {}): Readable {
  if (reach === 'all') return new Sources(EVERYTHING);
  let placeholder: string | undefined;
  const reader = (): string => (placeholder ??= `$${values.push(name)}::text`);
  return new Sources(ruleFor(name === null ? null : reader, reach === 'open', options));
}

/** For a statement that serves many audiences: each row of `alias` has an audience's `name` and `reach`. */
export function readableByEach(alias: string, options: ReadOptions = {}): Readable {
  return new Sources(ruleFor(() => `${alias}.name`, `${alias}.reach = 'open'`, options));
}

/** For a reader that serves many and applies `mayEnter` to each: what is not hidden, in any room. */
export function shownInAnyRoom(): Readable {
  return new Sources({ ...EVERYTHING, sees: (_row, visible) => visible });
}

/** A condition: whether an identity's row may write in a room, and be told of it. `place` has `room` and `private`. */
export function mayUse(identity: string, place: string): string {
  return ruleFor(() => `${identity}.name`, `${identity}.role <> 'guest'`, {}).enters(place);
}
