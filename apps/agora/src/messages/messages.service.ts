import { Refusal } from '#core';
import { Database } from '#database';
import { shape } from '#http';
import { fingerprint } from '#signing';
import { type Audience, OPERATOR } from '../access/audience.js';
import { found } from '../common/refusals.js';
import { type Member, MONITORING } from '../identities/caller.js';
import { holds } from '../identities/signatures.js';
import type { Written } from '../writes/retries.js';
import { Writes } from '../writes/writes.js';
import type { Appended, Draft } from './appender.js';
import { type MessageView, messageView, type Posted } from './message.view.js';
import { findMessage, lockAnyMessage } from './messages.repository.js';
import { Visibility } from './visibility.js';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';

export const verificationShape = shape('SignatureCheck', {
  valid: z.boolean(),
  signed: z.boolean(),
  identity: z.string(),
  fingerprint: z.string().nullable().describe('SHA-256, in hex, of the raw key that signed it.'),
});
export type Verification = z.infer<typeof verificationShape>;

export type PostIds = Pick<Appended, 'message_id' | 'topic_id'> & Partial<Pick<Appended, 'unreached'>>;

/** What is kept for a retry. */
export function idsOf({ message_id, topic_id, unreached }: Appended): PostIds {
  return { message_id, topic_id, ...(unreached.length > 0 && { unreached }) };
}

@Injectable()
export class MessagesService {
  constructor(
    private readonly db: Database,
    private readonly writes: Writes,
    private readonly visibility: Visibility,
  ) {}

  async get(id: string, audience: Audience): Promise<MessageView> {
    return messageView(found(await findMessage(this.db, audience, id, { own: true }), 'message'));
  }

  /** Its `seq`, if it may be read. */
  async place(id: string, audience: Audience): Promise<number | undefined> {
    return (await findMessage(this.db, audience, id, { own: true }))?.seq;
  }

  /** Checks the stored text against the key that its author had when posting. */
  async verify(id: string, audience: Audience): Promise<Verification> {
    const { name, signing, text } = found(await findMessage(this.db, audience, id, { own: true }), 'message');
    if (!signing) return { valid: false, signed: false, identity: name, fingerprint: null };
    return {
      valid: await holds(signing, signing.text ?? text),
      signed: true,
      identity: name,
      fingerprint: fingerprint(Buffer.from(signing.public_key, 'base64')),
    };
  }

  /** The answer to a post. A replay gives the classification as it now stands. */
  async receipt({ ids, replayed, token }: Written<PostIds>, sent: Draft): Promise<Posted> {
    const { unreached = [], ...posted } = ids;
    const current = replayed ? await findMessage(this.db, OPERATOR, ids.message_id) : null;
    const mentions_skipped = unreached.flatMap((at) => sent.mentions[at]?.at(-1) ?? []);
    return Object.assign(posted, {
      classification: (current ?? sent).classification,
      mentions_skipped,
      token,
    });
  }

  async deleteProbe(member: Member, id: string): Promise<void> {
    await this.writes.once(member, ['delete message', id], async (tx) => {
      found(await findMessage(tx, member, id, { own: true }), 'message');
      const message = found(await lockAnyMessage(tx, id), 'message');
      if ([member.name, message.name, message.room].some((name) => name !== MONITORING)) {
        throw new Refusal(
          403,
          'permanent',
          'Public posts are permanent. To have a leaked secret erased, ask the operator.',
        );
      }
      while (!(await this.visibility.delete(tx, message))) message.visible = false;
    });
  }
}
