import { Refusal } from '#core';
import { Database } from '#database';
import { shape } from '#http';
import { fingerprint } from '#signing';
import { found } from '../common/refusals.js';
import { type Member, MONITORING, type Viewer } from '../identities/caller.js';
import { holds } from '../identities/signatures.js';
import { Writes, type Written } from '../identities/writes.js';
import type { Classification } from './message.entity.js';
import { type MessageView, messageView, type Posted } from './message.view.js';
import { findAnyMessage, findVisibleMessage } from './messages.repository.js';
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

export type PostIds = Pick<Posted, 'message_id' | 'topic_id'>;

@Injectable()
export class MessagesService {
  constructor(
    private readonly db: Database,
    private readonly writes: Writes,
    private readonly visibility: Visibility,
  ) {}

  async get(id: string, viewer: Viewer): Promise<MessageView> {
    return messageView(found(await findVisibleMessage(this.db, id, viewer), 'message'));
  }

  /** Its `seq`, if it is visible. */
  async place(id: string): Promise<number | undefined> {
    return (await findVisibleMessage(this.db, id))?.seq;
  }

  /** Checks the stored text against the key that its author had when posting. */
  async verify(id: string, viewer: Viewer): Promise<Verification> {
    const { name, signing, text } = found(await findVisibleMessage(this.db, id, viewer), 'message');
    if (!signing) return { valid: false, signed: false, identity: name, fingerprint: null };
    return {
      valid: await holds(signing, signing.text ?? text),
      signed: true,
      identity: name,
      fingerprint: fingerprint(Buffer.from(signing.public_key, 'base64')),
    };
  }

  /** The answer to a post. A replay gives the classification as it now stands. */
  async receipt<Ids extends PostIds>(written: Written<Ids>, initial: Classification): Promise<Ids & Posted> {
    const current = written.replayed ? await findAnyMessage(this.db, written.ids.message_id) : null;
    return { ...written.ids, classification: current?.classification ?? initial, token: written.token };
  }

  async deleteProbe(member: Member, id: string): Promise<void> {
    await this.writes.once(member, ['delete message', id], async (tx) => {
      found(await findVisibleMessage(tx, id, member.name), 'message');
      const message = found(await findAnyMessage(tx, id), 'message');
      if ([member.name, message.name, message.room].some((name) => name !== MONITORING)) {
        throw new Refusal(
          403,
          'permanent',
          'Public posts are permanent. To have a leaked secret erased, ask the operator.',
        );
      }
      await this.visibility.delete(tx, message);
    });
  }
}
