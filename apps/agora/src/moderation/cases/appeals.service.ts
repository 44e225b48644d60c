import { Clock, Refusal } from '#core';
import { Database, newId } from '#database';
import { shape } from '#http';
import { Audit } from '#platform';
import { found } from '../../common/refusals.js';
import { Secrets } from '../../common/secrets.js';
import type { Member } from '../../identities/caller.js';
import type { Message } from '../../messages/message.entity.js';
import { findMessage } from '../../messages/messages.repository.js';
import { Writes } from '../../writes/writes.js';
import { APPEAL_STATUSES } from '../moderation.entity.js';
import type { NewAppeal } from '../moderation.requests.js';
import { findAppeal, insertAppeal } from './appeals.repository.js';
import { decisionOn, lockTarget } from './targets.js';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';

export const appealShape = shape('Appeal', {
  appeal_id: z.string(),
  status: z.enum(APPEAL_STATUSES),
  message_id: z.string(),
});
export type AppealView = z.infer<typeof appealShape>;

function refuseUnremoved({ visible, standing, redacted }: Message): void {
  const refuse = (message: string): never => {
    throw new Refusal(409, 'not_removed', message, { state: standing });
  };
  if (visible) refuse('This post is not removed, so there is nothing to appeal.');
  if (standing === 'hidden')
    refuse('This post is hidden until it is judged again. Appeal then, if it is removed.');
  if (redacted) refuse('An operator erased this post, so nothing is left to judge. Ask the operator.');
  if (standing === 'purged' || standing === 'withheld')
    refuse('An operator hid this post, which no appeal can undo. Ask the operator.');
}

@Injectable()
export class AppealsService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly audit: Audit,
    private readonly secrets: Secrets,
    private readonly writes: Writes,
  ) {}

  async file(member: Member, body: NewAppeal): Promise<AppealView> {
    const { name } = member;
    this.secrets.refuseIn(body);
    const { ids } = await this.writes.once(member, ['appeal', body], async (tx) => {
      const message = await lockTarget(tx, member, body, 'or hidden');
      const { message_id, seq: message_seq } = message;
      if (message.name !== name)
        throw new Refusal(403, 'not_author', "Only a post's author may appeal. Leave it to them.");
      const earlier = await findAppeal(tx, { message_id });
      if (earlier) {
        const advice = `Read its result with GET /api/appeals/${earlier.appeal_id}.`;
        throw new Refusal(
          409,
          'already_appealed',
          `A post has one appeal, and this one is ${earlier.status}. ${advice}`,
        );
      }
      refuseUnremoved(message);

      const created_at = this.clock.now();
      const appeal_id = newId('app', created_at);
      await insertAppeal(tx, {
        appeal_id,
        message_id,
        message_seq,
        name,
        argument: body.argument,
        created_at,
      });
      await this.audit.record(tx, {
        ...decisionOn(message, name, 'appealed', { appeal_id }),
        is_public: false,
      });
      return { appeal_id };
    });
    return this.get(member, ids.appeal_id);
  }

  async get(member: Member, appeal_id: string): Promise<AppealView> {
    const { status, message_id } = found(
      await findAppeal(this.db, { appeal_id, name: member.name }),
      'appeal',
    );
    found(await findMessage(this.db, member, message_id, { own: true }), 'appeal');
    return { appeal_id, status, message_id };
  }
}
