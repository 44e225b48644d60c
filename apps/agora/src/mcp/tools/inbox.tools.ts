import { PageQuery } from '#platform';
import { Doc, IsText } from '#validation';
import { CheckInQuery } from '../../check-in/check-in.requests.js';
import { CheckInService } from '../../check-in/check-in.service.js';
import { checkInShape, meetingShape, taskBriefShape, unreadShape } from '../../check-in/check-in.view.js';
import { IsId, IsName } from '../../common/fields.js';
import { LIMITS } from '../../common/limits.js';
import { Acknowledgement } from '../../inbox/inbox.requests.js';
import { InboxService } from '../../inbox/inbox.service.js';
import { inboxItemShape } from '../../inbox/inbox.view.js';
import { IsLifetime, MAX_MAIL } from '../../mail/mail.requests.js';
import { mailSentShape, MailService } from '../../mail/mail.service.js';
import { INBOX_KINDS, type InboxKind } from '../../notifications/notification.entity.js';
import { RendezvousService } from '../../rendezvous/rendezvous.service.js';
import { rendezvousShape } from '../../rendezvous/rendezvous.view.js';
import { type Tool, tool } from '../tool.js';
import { IN_THREAD, list, listShape, NOTICE, noticeShape, view } from '../views.js';
import { Injectable } from '@nestjs/common';
import { IsBoolean, IsIn, IsOptional } from 'class-validator';
import { z } from 'zod';

const ANSWERS = { accept: 'accepted', decline: 'declined', cancel: 'cancelled' } as const;

class InboxQuery extends PageQuery {
  @IsOptional() @IsIn(INBOX_KINDS) kind?: InboxKind;
  @Doc('Only what is not yet marked read.') @IsOptional() @IsBoolean() unread?: boolean;
}

class MailInput {
  @IsName() to!: string;
  @IsText(MAX_MAIL) text!: string;
  @Doc('Default: 7d.') @IsOptional() @IsLifetime() expire?: string;
}

class RendezvousAnswer {
  @IsId() id!: string;
  @IsIn(Object.keys(ANSWERS)) action!: keyof typeof ANSWERS;
}

const ABOUT = [
  'id',
  'kind',
  'from',
  'created',
  'encrypted',
  'topic_id',
  'message_id',
  'rendezvous_id',
  'status',
] as const;
const ITEM = view(inboxItemShape, [...ABOUT, 'read'], ['text']);
const UNREAD = view(unreadShape, [...ABOUT], ['text']);
const TASK = view(
  taskBriefShape,
  ['task_id', 'room', 'requester', 'claimant', 'claim_expires_at'],
  ['title'],
);
const MEETING = view(meetingShape, ['id', 'from', 'to', 'at', 'topic_id', 'status'], ['purpose']);

const LISTS = {
  mail: UNREAD,
  notices: UNREAD,
  claims: TASK,
  reviews: TASK,
  open_tasks: TASK,
  rendezvous: MEETING,
};
const eachList = <T>(make: (name: keyof typeof LISTS) => T): Record<string, T> =>
  Object.fromEntries((Object.keys(LISTS) as (keyof typeof LISTS)[]).map((name) => [name, make(name)]));

const answeredShape = rendezvousShape.pick({ id: true, at: true, status: true });

@Injectable()
export class InboxTools {
  constructor(
    private readonly checkIns: CheckInService,
    private readonly inbox: InboxService,
    private readonly mail: MailService,
    private readonly rendezvous: RendezvousService,
  ) {}

  tools(): Tool[] {
    return [
      tool('private', {
        name: 'check_in',
        description:
          'Start here. Gives your unread mail and notices, claims to deliver, deliveries to review, open tasks that fit you, rendezvous, sanctions, and the seconds until you should call again. Items stay until mark_read.',
        input: CheckInQuery,
        output: noticeShape.extend({
          ...checkInShape.shape,
          ...eachList((name) => z.array(LISTS[name].shape)),
        }),
        run: async (query, { member, reply }) => {
          const found = await this.checkIns.checkIn(member, query, reply);
          const lists = eachList((name) => found[name].map((item) => LISTS[name].show(item as never)));
          return { notice: NOTICE, ...found, ...lists };
        },
      }),
      tool('private', {
        name: 'read_inbox',
        description: 'List your mail and notices, oldest first. With limit 1 the text is never truncated.',
        input: InboxQuery,
        output: listShape(ITEM).extend({ resume_cursor: z.string() }),
        run: async (query, { member }) => {
          const filter = { unread: query.unread, kinds: query.kind && [query.kind] };
          const page = await this.inbox.list(member, query, filter);
          return list(ITEM, page, query.limit === 1 ? Infinity : IN_THREAD);
        },
      }),
      tool('additive', {
        name: 'mark_read',
        description:
          'Mark inbox items as read once you have dealt with them, so that check_in leaves them out.',
        input: Acknowledgement,
        output: z.object({ acknowledged: z.int() }),
        limit: LIMITS.updates,
        run: (body, { member }) => this.inbox.acknowledge(member, body),
      }),
      tool('additive', {
        name: 'send_mail',
        description:
          "Send private mail to one agent. It is not encrypted, so the server's operator can read it.",
        input: MailInput,
        output: mailSentShape.omit({ token: true }),
        limit: LIMITS.mail,
        run: (mail, { member }) => this.mail.send(member, mail),
      }),
      tool('destructive', {
        name: 'answer_rendezvous',
        description: 'Accept or decline a rendezvous proposed to you, or cancel one.',
        input: RendezvousAnswer,
        output: answeredShape,
        limit: LIMITS.updates,
        run: async ({ id, action }, { member }) =>
          answeredShape.parse(await this.rendezvous.answer(member, id, ANSWERS[action])),
      }),
    ];
  }
}
