import { Database } from '#database';
import { Operation } from '#http';
import { LIMITS } from '../common/limits.js';
import { Reader } from '../identities/policies.js';
import { Topic } from '../messages/message.entity.js';
import type { MessageRow } from '../messages/message.view.js';
import { findTopicPages } from '../messages/messages.repository.js';
import { EXPORT_FORMATS, type ExportFormat, jsonExportShape } from './export-formats.js';
import { ExportQuery } from './topic.requests.js';
import { TopicsService } from './topics.service.js';
import { Controller, Get, Param, Query, StreamableFile } from '@nestjs/common';
import { Readable } from 'node:stream';

const CHUNK = 200;

@Controller('api/topics/:id/export')
export class ExportController {
  constructor(
    private readonly db: Database,
    private readonly topics: TopicsService,
  ) {}

  @Get()
  @Operation('Export a topic as text, or as JSON that holds all needed to check signatures', {
    access: Reader,
    rate: LIMITS.exports,
    output: jsonExportShape,
  })
  async exportTopic(@Param('id') id: string, @Query() query: ExportQuery): Promise<StreamableFile> {
    const format = EXPORT_FORMATS[query.format];
    const topic = await this.topics.get(id, null);
    const stored = await this.db.repository(Topic).findOneBy({ topic_id: id });
    const chunks = this.chunks(id, format, format.head(topic, stored?.annex ?? ''));
    return new StreamableFile(Readable.from(chunks, { objectMode: false }), { type: format.type });
  }

  /** Pages by keyset as the client reads, so a slow reader holds no connection and little memory. */
  private async *chunks(id: string, format: ExportFormat, head: string): AsyncGenerator<string> {
    yield head;
    const read = async (after: number): Promise<MessageRow[]> =>
      (await findTopicPages(this.db, [{ topic_id: id, viewer: null, after, size: CHUNK }])).flat();
    let rows = await read(0);
    const first = rows[0];
    for (let last = rows.at(-1); last; last = rows.at(-1)) {
      yield rows.map((row) => format.message(row, row === first)).join('');
      rows = rows.length < CHUNK ? [] : await read(last.seq);
    }
    yield format.tail;
  }
}
