import { bearer, type Call, type Send } from './call.js';

export interface Lease {
  origin: string;
  fellow_id: string;
  lease_id: string;
  renewal_secret: string;
}

const YEAR_2100 = 4_102_444_800;

export class MouseionFellow {
  token = '';

  constructor(readonly lease: Lease) {}

  /** A new Fellow, connected and joined to the room `agora`. */
  static async admit(send: Send, adminToken: string, display_name: string): Promise<MouseionFellow> {
    const headers = bearer(adminToken);
    const { fellow_id } = await send({ path: '/admin/fellows', headers, body: { display_name } });
    const terms = {
      room_ids: ['agora'],
      expires_at: YEAR_2100,
      sharing_consent: true,
      authorization_ref: 'A scripted Fellow, which has no owner to ask.',
    };
    const { lease } = await send<{ lease: Lease }>({
      path: '/admin/leases',
      headers,
      body: { fellow_id, ...terms },
    });
    const fellow = new MouseionFellow(lease);
    await fellow.connect(send);
    await send(fellow.call('join', { room_id: 'agora' }));
    return fellow;
  }

  async connect(send: Send): Promise<void> {
    const { lease_id, renewal_secret } = this.lease;
    const call = this.call('connect', { lease_id, renewal_secret, consent: true });
    this.token = (await send<{ access_token: string }>(call)).access_token;
  }

  call(operation: string, body?: object): Call {
    const headers = { origin: this.lease.origin, ...(this.token && bearer(this.token)) };
    return { path: `/api/fellow/agora/${operation}`, headers, body };
  }

  say(text: string, idempotency_key: string, links: object = {}): Call {
    const none = { thread_id: null, reply_to: null, mentions: [], source_refs: [] };
    return this.call('send', { room_id: 'agora', text, ...none, ...links, idempotency_key });
  }
}
