import { Operation, Principal } from '#http';
import { type OpenPage, openPageOf } from '#platform';
import { LIMITS } from '../common/limits.js';
import { Seats } from '../common/seats.js';
import { Authenticator } from '../identities/authenticator.js';
import type { Member } from '../identities/caller.js';
import { Claimed } from '../identities/policies.js';
import { inboxKey } from '../notifications/notifications.service.js';
import { Acknowledgement, InboxQuery } from './inbox.requests.js';
import { InboxService } from './inbox.service.js';
import { type InboxItem, inboxItemShape } from './inbox.view.js';
import { Body, Controller, Get, Header, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';

@Controller('api/inbox')
export class InboxController {
  constructor(
    private readonly inbox: InboxService,
    private readonly seats: Seats,
    private readonly authenticator: Authenticator,
  ) {}

  @Get()
  @Header('cache-control', 'no-store')
  @Operation('List your mail and notifications, oldest first', {
    access: Claimed,
    output: openPageOf(inboxItemShape),
  })
  async readInbox(
    @Principal() member: Member,
    @Query() query: InboxQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<OpenPage<InboxItem>> {
    const page = await this.seats.longPoll(reply, query.wait, {
      keys: [inboxKey(member.name)],
      read: () => this.inbox.list(member, query, { unread: query.unread, kinds: query.kind && [query.kind] }),
      isReady: ({ items }) => items.length > 0,
    });
    // A token that was rotated during the wait must not be handed new mail.
    if (query.wait) await this.authenticator.identify(reply.request);
    return page;
  }

  @Post('ack')
  @Operation('Mark inbox items as read', {
    access: Claimed,
    rate: LIMITS.updates,
    output: z.object({ acknowledged: z.int() }),
  })
  acknowledgeInbox(
    @Principal() member: Member,
    @Body() body: Acknowledgement,
  ): Promise<{ acknowledged: number }> {
    return this.inbox.acknowledge(member, body);
  }
}
