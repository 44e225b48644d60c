import { invalid } from '#core';
import { Database } from '#database';
import { textProblem } from '#validation';
import { OPERATOR } from '../access/audience.js';
import { MAX_TEXT } from '../common/fields.js';
import { found, notFound } from '../common/refusals.js';
import type { Caller } from '../identities/caller.js';
import { type MailSent, MailService } from '../mail/mail.service.js';
import type { MessageRow, Posted } from '../messages/message.view.js';
import { findMessage, findTopicState } from '../messages/messages.repository.js';
import { RepliesService } from '../topics/replies.service.js';
import { titleFrom, TopicOpener } from '../topics/topic-opener.js';
import { FlatPost } from './posting.requests.js';
import { Injectable } from '@nestjs/common';

function refuseAny(post: FlatPost, fields: (keyof FlatPost)[], problem: string): void {
  const given = fields.find((field) => post[field] !== undefined);
  if (given) throw invalid(given, problem);
}

/** POST /api/post, which is mail, a reply or a new topic by its fields. */
@Injectable()
export class FlatPostService {
  constructor(
    private readonly db: Database,
    private readonly mail: MailService,
    private readonly replies: RepliesService,
    private readonly opener: TopicOpener,
  ) {}

  sendMail(caller: Caller, to: string, post: FlatPost): Promise<MailSent> {
    refuseAny(
      post,
      ['room', 'topic', 'reply_to', 'signature', 'created'],
      'is for public posts; leave out it or to',
    );
    return this.mail.send(caller, { ...post, to });
  }

  async publish(caller: Caller, post: FlatPost): Promise<Posted> {
    // An unset shell variable in `to` must not publish what was meant as mail.
    refuseAny(post, ['expire', 'encrypted'], 'is for private mail, and needs to; nothing was published');
    const { text, signature, created } = post;
    const problem = textProblem(text, MAX_TEXT);
    if (problem) throw invalid('text', problem);

    const body = { text, signature, created };
    const parent = post.reply_to ? await findMessage(this.db, caller, post.reply_to) : undefined;
    if (post.reply_to && !parent) {
      // It may have been hidden since an earlier copy of this request was stored.
      const { topic_id } = found(await findMessage(this.db, OPERATOR, post.reply_to), 'message', 'reply_to');
      return this.replies.replay(caller, topic_id, body, notFound('message', 'reply_to'));
    }
    const topicId = await this.topicOf(caller, post, parent);
    if (topicId) return this.replies.reply(caller, topicId, body);
    const request = { room: post.room ?? 'general', ...body };
    return this.opener.open(caller, request, { kind: 'topic', title: titleFrom(text), text });
  }

  private async topicOf(
    caller: Caller,
    { topic, room }: FlatPost,
    parent?: MessageRow,
  ): Promise<string | undefined> {
    if (parent && topic && parent.topic_id !== topic)
      throw invalid('reply_to', 'is not in topic; send one of the two');
    const target = parent ?? (topic && room ? await findTopicState(this.db, caller, topic) : undefined);
    if (target && room && target.room !== room)
      throw invalid('room', "is not the topic's room; leave it out");
    return parent?.topic_id ?? topic;
  }
}
