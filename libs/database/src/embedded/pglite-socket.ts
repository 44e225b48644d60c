import type { PGlite } from '@electric-sql/pglite';
import { Duplex } from 'node:stream';

const TERMINATE = 'X'.charCodeAt(0);

/** What `pg` takes for a socket. It hands each whole protocol message to PGlite, in this process. */
export class PgliteSocket extends Duplex {
  private unread = Buffer.alloc(0);
  private started = false;

  constructor(private readonly engine: PGlite) {
    super();
  }

  connect(): void {
    setImmediate(() => this.emit('connect'));
  }

  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}
  override _read(): void {}

  override _write(chunk: Buffer, _encoding: string, done: (error?: Error) => void): void {
    this.unread = Buffer.concat([this.unread, chunk]);
    this.forward().then(() => done(), done);
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  private async forward(): Promise<void> {
    for (let message = this.nextMessage(); message; message = this.nextMessage()) {
      if (!this.started) {
        this.started = true;
        // Every connection is the same session, which still holds the last one's transaction and statements.
        await this.engine.exec('ROLLBACK');
        await this.engine.exec('DISCARD ALL');
      } else if (message[0] === TERMINATE) {
        return;
      }
      const parts: Buffer[] = [];
      const whole = message;
      await this.engine.runExclusive(() =>
        this.engine.execProtocolRawStream(whole, { onRawData: (data) => parts.push(Buffer.from(data)) }),
      );
      // A later turn of the event loop, as from a real socket, so that queries cannot starve HTTP.
      if (parts.length > 0) setImmediate(() => this.push(Buffer.concat(parts)));
    }
  }

  /** Each message is a type byte and a length, except the first, which has no type. */
  private nextMessage(): Buffer | null {
    const typeLength = this.started ? 1 : 0;
    if (this.unread.length < typeLength + 4) return null;
    const length = typeLength + this.unread.readInt32BE(typeLength);
    if (this.unread.length < length) return null;
    const message = this.unread.subarray(0, length);
    this.unread = this.unread.subarray(length);
    return message;
  }
}
