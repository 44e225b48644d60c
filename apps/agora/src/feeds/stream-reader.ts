import type { Unsent } from '#platform';
import type { Audience } from '../access/audience.js';
import type { Scope } from '../events/events.repository.js';
import { messageView } from '../messages/message.view.js';
import type { StreamEntry } from './feeds.repository.js';
import { once } from 'node:events';
import type { ServerResponse } from 'node:http';

/** A reader is dropped when this much waits for it, or when it takes this long over a page of its replay. */
const MAX_BACKLOG_BYTES = 1024 * 1024;
const MAX_STALL_MS = 30_000;

export const HEARTBEAT = Buffer.from(': heartbeat\n\n');

/** JSON holds no raw line end, so a post cannot forge a frame. Some readers also split on the last three. */
export function frame(entry: StreamEntry): string {
  const data = JSON.stringify(entry.shown ? messageView(entry) : { message_id: entry.message_id }).replace(
    /[\u0085\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `id: ${entry.position}\nevent: ${entry.shown ? 'message' : 'hidden'}\ndata: ${data}\n\n`;
}

/** One open /api/stream. */
export class StreamReader {
  private backlog = 0;

  constructor(
    private readonly response: ServerResponse,
    readonly audience: Audience,
    readonly scope: Scope,
    /** It is sent only what comes after this. */
    public position: number,
    readonly source: string,
    private readonly unsent: Unsent,
  ) {}

  get closed(): boolean {
    return this.response.destroyed || this.response.writableEnded;
  }

  /** A dropped reader loses nothing: it comes back with Last-Event-ID. */
  send(bytes: Buffer): void {
    if (this.closed) return;
    // What is left of earlier writes. The new bytes are shared with other readers, and mostly go out at once.
    this.noteBacklog();
    if (this.backlog > MAX_BACKLOG_BYTES) this.response.destroy();
    else this.response.write(bytes);
  }

  /** Sends at the reader's own pace. */
  async sendAndDrain(bytes: Buffer, gone: AbortSignal): Promise<void> {
    if (this.closed || this.response.write(bytes)) return;
    this.noteBacklog();
    const stalled = setTimeout(() => this.response.destroy(), MAX_STALL_MS);
    await once(this.response, 'drain', { signal: gone }).finally(() => clearTimeout(stalled));
    this.noteBacklog();
  }

  private noteBacklog(): void {
    const { writableLength } = this.response;
    if (writableLength !== this.backlog)
      this.unsent.note(this.source, this.response, (this.backlog = writableLength));
  }

  end(): void {
    if (this.response.writableLength > 0) this.response.destroy();
    else this.response.end();
  }
}
