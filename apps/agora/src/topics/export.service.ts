import { Database, wasCut } from '#database';
import { LIGHT_BYTES } from '#platform';
import type { Audience } from '../access/audience.js';
import { House } from '../access/house.js';
import { found } from '../common/refusals.js';
import { Seats } from '../common/seats.js';
import type { MessageRow } from '../messages/message.view.js';
import { findTopicPages, type TopicPage } from '../messages/messages.repository.js';
import type { ExportFormat } from './export-formats.js';
import { topicView } from './topic.view.js';
import { findTexts, findTopic } from './topics.repository.js';
import { Injectable, StreamableFile } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Readable } from 'node:stream';

const CHUNK = 200;

@Injectable()
export class ExportService {
  constructor(
    private readonly db: Database,
    private readonly house: House,
    private readonly seats: Seats,
  ) {}

  async topic(
    id: string,
    format: ExportFormat,
    audience: Audience,
    reply: FastifyReply,
  ): Promise<StreamableFile> {
    const topic = topicView(found(await findTopic(this.db, audience, id), 'topic'), this.house);
    const [texts] = await findTexts(this.db, audience, [id]);
    const chunks = this.chunks(id, format, format.head(topic, texts?.annex ?? ''), audience);
    const signal = this.seats.take('downloads', reply);
    return new StreamableFile(Readable.from(chunks, { objectMode: false, signal }), { type: format.type });
  }

  /** Pages by keyset as the client reads, so a slow reader holds no connection and little memory. */
  private async *chunks(
    id: string,
    format: ExportFormat,
    head: string,
    audience: Audience,
  ): AsyncGenerator<string> {
    yield head;
    for (let after = 0, more = true; more;) {
      const rows = await this.read({ audience, topic_id: id, after, size: CHUNK });
      yield rows.map((row, index) => format.message(row, after === 0 && index === 0)).join('');
      after = rows.at(-1)?.seq ?? after;
      more = rows.length === CHUNK || wasCut(rows);
    }
    yield format.tail;
  }

  /** Throws if the topic can no longer be read. That breaks the transfer, so a part never passes for the whole. */
  private async read(page: TopicPage): Promise<MessageRow[]> {
    const [rows = []] = await findTopicPages(this.db, [page], LIGHT_BYTES, {});
    if (rows.length > 0) return rows;
    // The end, or the topic has gone. Its first message tells which, if one statement reads both.
    const [rest = [], [first] = []] = await findTopicPages(
      this.db,
      [page, { ...page, after: 0, size: 1 }],
      LIGHT_BYTES,
      {},
    );
    found(first, 'topic');
    return rest;
  }
}
