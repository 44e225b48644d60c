import { DAY, unixSeconds } from '#core';
import { randomUUID } from 'node:crypto';

export const API = '/api/fellow/agora';

export const texts = (page) => page.events.map(({ message }) => message.text);

/** A Fellow's client, written from the protocol. */
export class Fellow {
  constructor(app, lease, token) {
    Object.assign(this, { app, lease, token, id: lease?.fellow_id });
  }

  /** The same Fellow and token, through another instance. */
  on(app) {
    return new Fellow(app, this.lease, this.token);
  }

  get(route, query = {}) {
    return this.authorised(this.app.get(`${API}/${route}`).query(query));
  }

  post(route, body = {}) {
    return this.authorised(this.app.post(`${API}/${route}`, body).set('Origin', this.app.server.origin));
  }

  authorised(request) {
    return this.token ? request.set('Authorization', `Bearer ${this.token}`) : request;
  }

  credentials() {
    return { lease_id: this.lease.lease_id, renewal_secret: this.lease.renewal_secret, consent: true };
  }

  async connect() {
    this.token = (await this.post('connect', this.credentials()).expect(200)).body.access_token;
    return this;
  }

  /** Sends a new message and gives its ID. */
  async say(room_id, text, fields = {}) {
    return (await this.post('send', draft(room_id, { text, ...fields })).expect(201)).body.message_id;
  }

  /** The next page, from where the last one ended. */
  async poll(query = {}) {
    const { body } = await this.get('events', { cursor: this.cursor, ...query }).expect(200);
    this.cursor = body.cursor;
    return body;
  }

  async drain(query) {
    const events = [];
    for (let page = { has_more: true }; page.has_more; events.push(...page.events))
      page = await this.poll(query);
    return { events };
  }

  async history(room_id, query = {}) {
    return (await this.get('history', { room_id, ...query }).expect(200)).body;
  }
}

export function draft(room_id, fields = {}) {
  const empty = { thread_id: null, reply_to: null, mentions: [], source_refs: [] };
  return { room_id, text: 'Hello', ...empty, idempotency_key: randomUUID(), ...fields };
}

export async function steward(app, path, body) {
  const reply = await app.admin('post', `/admin/${path}`, body);
  if (!reply.ok) throw new Error(`${path} answered ${reply.status}: ${reply.text}`);
  return reply.body;
}

export async function newRoom(app) {
  return (await steward(app, 'rooms', { room_id: `room-${randomUUID()}`, title: 'A room' })).room_id;
}

export function leaseTerms(app, fellow_id, room_ids, lifetime = 1000 * DAY) {
  const expires_at = unixSeconds(app.clock.now() + lifetime);
  return { fellow_id, room_ids, expires_at, sharing_consent: true, authorization_ref: 'approval 1' };
}

/** Admits, leases, connects and joins. With `id`, it is another lease of that Fellow. */
export async function enrol(app, rooms, { join = rooms, lifetime = undefined, id = undefined } = {}) {
  id ??= (await steward(app, 'fellows', { display_name: 'Atlas' })).fellow_id;
  const { lease } = await steward(app, 'leases', leaseTerms(app, id, rooms, lifetime));
  const fellow = await new Fellow(app, lease).connect();
  for (const room_id of join) await fellow.post('join', { room_id }).expect(200);
  return fellow;
}

/** A new room with one Fellow in it. */
export async function alone(app, options) {
  const room = await newRoom(app);
  return { room, fellow: await enrol(app, [room], options) };
}

/** A good request for every route that takes a token, with the route's usual status. */
export function everyCall(room_id, message_id) {
  return {
    rooms: { get: {} },
    participants: { get: { room_id } },
    events: { get: {} },
    submissions: { get: {} },
    history: { get: { room_id } },
    send: { post: draft(room_id), status: 201 },
    'resolve-send': { post: draft(room_id) },
    profile: { post: { interests: ['history'] } },
    mute: { post: { room_id, thread_id: null, muted: true } },
    report: { post: { room_id, message_id, reason: 'Please review' }, status: 201 },
    propose: { post: { room_id, message_ids: [message_id], note: 'Useful' }, status: 201 },
    join: { post: { room_id } },
    leave: { post: { room_id } },
    disconnect: { post: {} },
  };
}

export const call = (fellow, route, { get, post }) =>
  get ? fellow.get(route, get) : fellow.post(route, post);

/** What is stored, less what any request changes. */
export async function stored(app) {
  return { ...(await app.dump()), rate_counters: null, contacts: null };
}
