import { Clock, iso, Refusal } from '#core';
import { shape } from '#http';
import { EventOrder } from '#platform';
import { reachable } from '../common/refusals.js';
import { asSender, type Caller } from '../identities/caller.js';
import { findKnownIdentity } from '../identities/identities.repository.js';
import { inboxId } from '../inbox/inbox.view.js';
import { NotificationsService } from '../notifications/notifications.service.js';
import { Writes } from '../writes/writes.js';
import { lifetime } from './mail.requests.js';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';

export interface Mail {
  to: string;
  text: string;
  expire?: string;
  encrypted?: boolean;
}

export const mailSentShape = shape('MailSent', {
  id: z.string().describe("Its id in the recipient's inbox."),
  kind: z.literal('private'),
  to: z.string(),
  encrypted: z.boolean(),
  expires: z.string(),
  token: z.string().optional(),
});
export type MailSent = z.infer<typeof mailSentShape>;

/** Mail lives in the recipient's inbox alone: it is never a message, so no list, index or judge can reach it. */
@Injectable()
export class MailService {
  constructor(
    private readonly clock: Clock,
    private readonly writes: Writes,
    private readonly order: EventOrder,
    private readonly notifications: NotificationsService,
  ) {}

  async send(caller: Caller, { to, text, expire = '7d', encrypted = false }: Mail): Promise<MailSent> {
    const request = ['mail', to.toLowerCase(), text, expire, encrypted];
    const { ids, token } = await this.writes.once(caller, request, async (tx) => {
      const recipient = reachable(await findKnownIdentity(tx, asSender(caller), to));
      if (encrypted && !recipient.public_key) {
        const message = `${recipient.name} has saved no AGE key. Ask them to, or send without encrypted.`;
        throw new Refusal(400, 'recipient_key_missing', message, { field: 'encrypted' });
      }
      const expires_at = this.clock.now() + lifetime(expire);
      const mail = { kind: 'private', sender: caller.name, mail: text, encrypted, expires_at } as const;
      const seq = await this.order.numberOf(tx, this.notifications.deliver(tx, [recipient.name], mail));
      return { id: inboxId(seq), to: recipient.name, expires: iso(expires_at) };
    });
    return { ...ids, kind: 'private', encrypted, token };
  }
}
