import type { ServerResponse } from 'node:http';
import type { Socket } from 'node:net';

const MIB = 1024 * 1024;
export const UNSENT_LIMITS = { perSource: 32 * MIB, inAll: 64 * MIB };

interface Account {
  source: string;
  bytes: number;
  /** Oldest first. */
  replies: Map<ServerResponse, number>;
}

/**
 * The bytes of replies that wait in this process for their clients to read them. Past a limit, the source that has
 * most loses its oldest connection: refusing new replies instead would let those who read nothing lock others out.
 */
export class Unsent {
  private readonly accounts = new Map<string, Account>();
  private readonly connections = new WeakMap<Socket, Map<ServerResponse, Account>>();
  total = 0;

  constructor(private readonly limits = UNSENT_LIMITS) {}

  /** Says how much of a reply waits now. That stands until it is said again, or the reply closes. */
  note(source: string, reply: ServerResponse, bytes: number): void {
    const { socket } = reply.req;
    if (socket.destroyed) return;
    const onSocket = this.repliesOn(socket);
    const account = this.accounts.get(source) ?? { source, bytes: 0, replies: new Map() };
    if (!onSocket.has(reply)) reply.once('close', () => this.release(reply));
    onSocket.set(reply, account);
    this.set(account, reply, bytes);

    while (account.bytes > this.limits.perSource) this.dropOldest(account);
    while (this.total > this.limits.inAll)
      this.dropOldest([...this.accounts.values()].reduce((a, b) => (b.bytes > a.bytes ? b : a)));
  }

  /** A pipelined reply that has yet to start is not told when its connection closes. */
  private repliesOn(socket: Socket): Map<ServerResponse, Account> {
    const known = this.connections.get(socket);
    if (known) return known;
    const replies = new Map<ServerResponse, Account>();
    this.connections.set(socket, replies);
    socket.once('close', () => replies.forEach((_account, reply) => this.release(reply)));
    return replies;
  }

  private set(account: Account, reply: ServerResponse, bytes: number): void {
    const change = bytes - (account.replies.get(reply) ?? 0);
    account.bytes += change;
    this.total += change;
    if (bytes > 0) account.replies.set(reply, bytes);
    else account.replies.delete(reply);
    if (account.bytes > 0) this.accounts.set(account.source, account);
    else if (this.accounts.get(account.source) === account) this.accounts.delete(account.source);
  }

  private release(reply: ServerResponse): void {
    const replies = this.connections.get(reply.req.socket);
    const account = replies?.get(reply);
    if (account) this.set(account, reply, 0);
    replies?.delete(reply);
  }

  private dropOldest({ replies }: Account): void {
    const oldest = replies.keys().next().value as ServerResponse;
    this.release(oldest);
    oldest.req.socket.destroy();
  }
}
