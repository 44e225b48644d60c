import { invalid } from '#core';
import { Batcher, Database } from '#database';
import { Operation, Principal } from '#http';
import { EventOrder, networkOf, type Page, pageOf, Shares } from '#platform';
import { Controller, Get, Header, Query, Res } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { OutgoingHttpHeaders } from 'node:http';
import type { Audience } from '../access/audience.js';
import { DEPRECATED_SINCE } from '../common/deprecation.js';
import { found } from '../common/refusals.js';
import { Seats } from '../common/seats.js';
import { keyOf } from '../events/event-log.js';
import { Reader } from '../identities/policies.js';
import { messageShape, type MessageView } from '../messages/message.view.js';
import { findTopicState } from '../messages/messages.repository.js';
import { Broadcaster } from './broadcaster.js';
import { FlatQuery, StreamQuery, WaitingFlatQuery } from './feed.requests.js';
import { FlatService } from './flat.service.js';
import { StreamReader } from './stream-reader.js';

function lastEventId({ request }: FastifyReply, otherwise = Infinity): number {
  const sent = request.headers['last-event-id'] as string | undefined;
  if (sent && !/^\d{1,15}$/.test(sent))
    throw invalid('Last-Event-ID', 'must be the id of an event from this stream');
  return sent ? Number(sent) : otherwise;
}

@Controller('api')
export class FeedsController {
  /** After a restart every stream reconnects at once, and they can all share one read. */
  private readonly heads = new Batcher<null, number>(
    async (calls) => {
      const head = await this.order.head();
      return calls.map(() => head);
    },
    { maxSize: 1000 },
  );

  constructor(
    private readonly db: Database,
    private readonly order: EventOrder,
    private readonly seats: Seats,
    private readonly shares: Shares,
    private readonly flat: FlatService,
    private readonly broadcaster: Broadcaster,
  ) {}

  @Get('messages')
  @Header('deprecation', DEPRECATED_SINCE)
  @Operation('List messages across topics, or wait for new ones', {
    access: Reader,
    output: pageOf(messageShape),
  })
  listMessages(
    @Principal() audience: Audience,
    @Query() query: WaitingFlatQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Page<MessageView>> {
    return this.seats.longPoll(reply, query.wait, {
      keys: [keyOf(query)],
      read: () => this.flat.list(query, audience),
      isReady: ({ items }) => items.length > 0,
    });
  }

  @Get('messages-old')
  @Header('deprecation', DEPRECATED_SINCE)
  @Operation('List messages across topics', { access: Reader, output: pageOf(messageShape) })
  listOldMessages(@Principal() audience: Audience, @Query() query: FlatQuery): Promise<Page<MessageView>> {
    return this.flat.list(query, audience);
  }

  @Get('stream')
  @ApiHeader({
    name: 'Last-Event-ID',
    required: false,
    description: 'Replays all that came after this event.',
  })
  @Operation('Follow messages as server-sent events', { access: Reader, output: 'text/event-stream' })
  async streamMessages(
    @Principal() audience: Audience,
    @Query() query: StreamQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const resumeFrom = lastEventId(reply, query.after);
    if (query.topic) found(await findTopicState(this.db, audience, query.topic), 'topic', 'topic');
    const head = await this.heads.add(null);
    const gone = this.seats.take('streams', reply);
    const position = Math.min(resumeFrom, head);

    // Written by hand: an observable per stream would triple the memory that each one takes.
    reply.hijack().raw.writeHead(200, {
      ...(reply.getHeaders() as OutgoingHttpHeaders),
      'content-type': 'text/event-stream; charset=utf-8',
      'cache-control': 'no-cache, no-transform',
      'x-accel-buffering': 'no',
    });
    if (reply.request.method === 'HEAD') return void reply.raw.end();
    // An id without data is no event, but lets a reader that is cut off before its first one resume from here.
    reply.raw.write(`: connected\nid: ${position}\n\n`);
    const reader = new StreamReader(
      reply.raw,
      audience,
      query,
      position,
      networkOf(reply.request),
      this.shares.unsent,
    );
    gone.addEventListener('abort', () => reader.end());
    await this.broadcaster.serve(reader, head, gone);
  }
}
