import { Database } from '#database';
import { EventOrder, LIGHT_BYTES } from '#platform';
import type { Audience } from '../access/audience.js';
import { House } from '../access/house.js';
import { notFound } from '../common/refusals.js';
import { Seats } from '../common/seats.js';
import { FactsService } from '../facts/facts.service.js';
import { findFlat } from '../feeds/feeds.repository.js';
import type { FileView } from '../files/file.view.js';
import { FilesService } from '../files/files.service.js';
import { type MessageRow, messageView } from '../messages/message.view.js';
import { findMembers } from '../rooms/members.repository.js';
import type { MemberView, RoomView } from '../rooms/room.view.js';
import { RoomsService } from '../rooms/rooms.service.js';
import { TasksService } from '../tasks/tasks.service.js';
import { signedParts } from '../topics/export-formats.js';
import { type TopicRow, topicView } from '../topics/topic.view.js';
import { countTopics, findTexts, findTopics } from '../topics/topics.repository.js';
import { Injectable, StreamableFile } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Readable } from 'node:stream';

export const JSON_LINES = 'application/x-ndjson';
const CHUNK = 20;

const line = (type: string, value: object): string => `${JSON.stringify({ type, ...value })}\n`;

/** A room as JSON lines: the room, its members, each topic with its task or fact, its messages with their files, and an end. */
@Injectable()
export class RoomExport {
  constructor(
    private readonly db: Database,
    private readonly house: House,
    private readonly order: EventOrder,
    private readonly seats: Seats,
    private readonly rooms: RoomsService,
    private readonly tasks: TasksService,
    private readonly facts: FactsService,
    private readonly files: FilesService,
  ) {}

  /** With a `reply`, it ends if its reader loses access to the server. */
  async of(sentRoom: string, audience: Audience, reply?: FastifyReply): Promise<StreamableFile> {
    const room = await this.rooms.get(sentRoom, audience);
    const signal = reply && this.seats.take('downloads', reply);
    return new StreamableFile(Readable.from(this.lines(room, audience), { objectMode: false, signal }), {
      type: JSON_LINES,
    });
  }

  /** Pages by keyset as the client reads, so a slow reader holds no connection and little memory. */
  private async *lines(view: RoomView, audience: Audience): AsyncGenerator<string> {
    const { room } = view;
    const { db } = this;
    // What is posted from here on is left out, or a message could come without its topic.
    const head = await this.order.head();
    yield line('room', view);
    for await (const member of walk<MemberView>((last) => findMembers(db, room, last?.name ?? '', CHUNK)))
      yield line('member', member);
    const topics = walk<TopicRow>((last) =>
      findTopics(db, audience, { room, order: 'first_seq' }, last?.first_seq ?? head + 1, CHUNK),
    );
    const exported: string[] = [];
    for await (const topic of topics) {
      exported.push(topic.topic_id);
      const [texts] = await findTexts(db, audience, [topic.topic_id]);
      yield line('topic', { ...topicView(topic, this.house), details: texts?.annex });
      if (topic.kind === 'task') yield line('task', await this.tasks.get(topic.topic_id, audience));
      if (topic.kind === 'fact') yield line('fact', await this.facts.get(topic.topic_id, audience));
    }
    for await (const row of walk<MessageRow>((last) =>
      findFlat(db, audience, { room }, 'ASC', last?.seq, CHUNK, LIGHT_BYTES),
    )) {
      if (row.seq > head) break;
      yield line('message', { ...messageView(row), ...signedParts(row) });
      for (const file of row.files ?? []) if (!file.deleted) yield* this.bytesOf(file);
    }
    // A reader who lost the room or a topic on the way gets a broken transfer, and not what looks like all of it.
    await this.rooms.get(room, audience);
    if ((await countTopics(db, audience, exported)) < exported.length) throw notFound('topic');
    yield line('end', {});
  }

  private async *bytesOf(file: FileView): AsyncGenerator<string> {
    let offset = 0;
    for await (const bytes of this.files.parts(file)) {
      yield line('file_part', { file_id: file.file_id, offset, base64: bytes.toString('base64') });
      offset += bytes.length;
    }
  }
}

async function* walk<Row>(after: (last: Row | undefined) => Promise<Row[]>): AsyncGenerator<Row> {
  for (let rows = await after(undefined); rows.length > 0; rows = await after(rows.at(-1))) yield* rows;
}
