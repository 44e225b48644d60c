import { Database } from '#database';
import type { Audience } from '../access/audience.js';
import { House } from '../access/house.js';
import { found } from '../common/refusals.js';
import type { MessageRow } from '../messages/message.view.js';
import { findTopicPages } from '../messages/messages.repository.js';
import type { ExportFormat } from './export-formats.js';
import { topicView } from './topic.view.js';
import { findTexts, findTopic } from './topics.repository.js';
import { Injectable, StreamableFile } from '@nestjs/common';
import { Readable } from 'node:stream';

const CHUNK = 200;

@Injectable()
export class ExportService {
  constructor(
    private readonly db: Database,
    private readonly house: House,
  ) {}

  async topic(id: string, format: ExportFormat, audience: Audience): Promise<StreamableFile> {
    const topic = topicView(found(await findTopic(this.db, audience, id), 'topic'), this.house);
    const [texts] = await findTexts(this.db, audience, [id]);
    const chunks = this.chunks(id, format, format.head(topic, texts?.annex ?? ''), audience);
    return new StreamableFile(Readable.from(chunks, { objectMode: false }), { type: format.type });
  }

  /** Pages by keyset as the client reads, so a slow reader holds no connection and little memory. */
  private async *chunks(
    id: string,
    format: ExportFormat,
    head: string,
    audience: Audience,
  ): AsyncGenerator<string> {
    yield head;
    const read = async (after: number): Promise<MessageRow[]> =>
      (await findTopicPages(this.db, [{ audience, topic_id: id, after, size: CHUNK }], {})).flat();
    let rows = await read(0);
    const first = rows[0];
    for (let last = rows.at(-1); last; last = rows.at(-1)) {
      yield rows.map((row) => format.message(row, row === first)).join('');
      rows = rows.length < CHUNK ? [] : await read(last.seq);
    }
    yield format.tail;
  }
}
