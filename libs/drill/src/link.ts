import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** A relay between two loopback ports that can fail as a network does. */
export class Link {
  /** `silent` passes nothing on. `one-way` delivers requests and loses what comes back. */
  mode: 'open' | 'silent' | 'one-way' = 'open';
  /** Milliseconds that data takes each way. */
  delay = 0;
  /** How many pieces of data it has lost. */
  lost = 0;
  port = 0;
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer({ noDelay: true }, (socket) => this.relay(socket));

  private constructor(private readonly target: number) {}

  static async to(port: number): Promise<Link> {
    const link = new Link(port);
    await link.listen();
    return link;
  }

  /** After `close`, it listens on the same port again. */
  async listen(): Promise<void> {
    await once(this.server.listen(this.port, '127.0.0.1'), 'listening');
    this.port = (this.server.address() as AddressInfo).port;
  }

  /** The same URL, by way of this link. */
  route(url: string): string {
    return Object.assign(new URL(url), { port: this.port }).href;
  }

  cut(): void {
    for (const socket of this.sockets) socket.destroy();
  }

  async close(): Promise<void> {
    this.cut();
    await once(this.server.close(), 'close');
  }

  private relay(client: Socket): void {
    const server = connect({ port: this.target, host: '127.0.0.1', noDelay: true });
    this.carry(client, server, () => this.mode !== 'silent');
    this.carry(server, client, () => this.mode === 'open');
  }

  private carry(from: Socket, to: Socket, passes: () => boolean): void {
    // TCP never delivers what follows a gap, so a direction that has lost something stays dead.
    let dead = false;
    this.sockets.add(from);
    from.on('data', (bytes) => {
      if ((dead ||= !passes())) this.lost++;
      else this.later(() => to.write(bytes));
    });
    from.on('error', () => {});
    from.on('close', () => {
      this.sockets.delete(from);
      this.later(() => to.destroySoon());
    });
  }

  private later(action: () => void): void {
    if (this.delay > 0) setTimeout(action, this.delay);
    else action();
  }
}
