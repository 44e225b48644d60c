import { Database, wasCut } from '#database';
import { Site } from '#http';
import { EventOrder, LIGHT_BYTES, PAGE_BYTES, Shares, Wakeups } from '#platform';
import { mayEnter } from '../access/audience.js';
import { FEED_KEY } from '../events/event-log.js';
import { inScope } from '../events/events.repository.js';
import { findMembersOf } from '../rooms/members.repository.js';
import { findLog, type StreamEntry } from './feeds.repository.js';
import { frame, HEARTBEAT, type StreamReader } from './stream-reader.js';
import { Injectable } from '@nestjs/common';

const PAGE = 200;
/** Most replays are short, and need not wait for a turn. */
const SHORT_REPLAY_BYTES = 32 * 1024;
const HEARTBEAT_MS = 15_000;
const RETRY_MS = 1000;

type Members = Map<string, Set<string>>;

/** Where a read of the log that was to go up to `upTo` has come to. */
function reached(entries: StreamEntry[], upTo: number): number {
  return entries.length === PAGE || wasCut(entries) ? (entries.at(-1) as StreamEntry).position : upTo;
}

/** Reads the log once for all of this process's streams, and only while there are any. */
@Injectable()
export class Broadcaster {
  private readonly open = new Set<StreamReader>();
  private readonly live = new Set<StreamReader>();
  /** Live readers have been sent all up to here. */
  private position = 0;
  private pumping = false;
  private behind = false;
  private stopFollowing?: () => void;

  constructor(
    private readonly db: Database,
    private readonly order: EventOrder,
    private readonly wakeups: Wakeups,
    private readonly shares: Shares,
    private readonly site: Site,
  ) {
    site.stopping.addEventListener('abort', () => this.open.forEach((reader) => reader.end()));
  }

  /** Replays what the reader missed up to `head`, catches up with the live readers, and then joins them. */
  async serve(reader: StreamReader, head: number, gone: AbortSignal): Promise<void> {
    if (gone.aborted || this.site.stopping.aborted) return reader.end();
    this.open.add(reader);
    gone.addEventListener('abort', () => this.leave(reader));
    try {
      for (let upTo = head, first = true; reader.position < upTo && !reader.closed; first = false) {
        const bytes = first
          ? await this.replay(reader, upTo, SHORT_REPLAY_BYTES)
          : await this.shares.bulkReads.take(reader.source, () => this.replay(reader, upTo, LIGHT_BYTES));
        await reader.sendAndDrain(bytes, gone);
        upTo = Math.max(upTo, this.position);
      }
      // The position may have moved since `head` was read; nothing is awaited between this check and joining.
      if (reader.position < this.position && !reader.closed)
        return await this.serve(reader, this.position, gone);
      if (!reader.closed) this.join(reader);
    } catch {
      reader.end();
    }
  }

  /** Moves the reader on by one stretch of the log, and gives what it is to be sent for that. */
  private async replay(reader: StreamReader, upTo: number, bytes: number): Promise<Buffer> {
    const entries = reader.closed ? [] : await findLog(this.db, reader, reader.position, upTo, PAGE, bytes);
    reader.position = reached(entries, upTo);
    return Buffer.from(entries.map(frame).join(''));
  }

  private join(reader: StreamReader): void {
    this.live.add(reader);
    if (this.stopFollowing) return;
    if (!this.pumping) this.position = reader.position;
    const unsubscribe = this.wakeups.subscribe([FEED_KEY], () => void this.pump());
    const heartbeat = setInterval(() => this.live.forEach((each) => each.send(HEARTBEAT)), HEARTBEAT_MS);
    this.stopFollowing = () => {
      unsubscribe();
      clearInterval(heartbeat);
    };
    void this.pump();
  }

  private leave(reader: StreamReader): void {
    this.open.delete(reader);
    this.live.delete(reader);
    if (this.live.size > 0) return;
    this.stopFollowing?.();
    this.stopFollowing = undefined;
  }

  private async pump(): Promise<void> {
    this.behind = true;
    if (this.pumping) return;
    this.pumping = true;
    try {
      while (this.behind && this.live.size > 0 && !this.site.stopping.aborted) {
        this.behind = false;
        const head = await this.order.head();
        const entries = await findLog(this.db, 'all', this.position, head, PAGE, PAGE_BYTES / 2);
        const members = await this.membersFor(entries);
        // Nothing is awaited from here on, so a reader that joins finds the position and the deliveries in step.
        this.position = reached(entries, head);
        this.behind ||= this.position < head;
        if (entries.length > 0) this.deliver(entries, members);
      }
    } catch {
      // The database is away. Streams stay open, and catch up when it is back.
      setTimeout(() => void this.pump(), RETRY_MS).unref();
    } finally {
      this.pumping = false;
    }
  }

  /** Read after the entries, so that nobody is sent what was posted after they had left a room. */
  private async membersFor(entries: StreamEntry[]): Promise<Members> {
    const confined = [...this.live].some(({ audience }) => audience.reach === 'own');
    const rooms = new Set(entries.filter((entry) => confined || entry.private).map(({ room }) => room));
    return rooms.size > 0 ? findMembersOf(this.db, [...rooms]) : new Map();
  }

  /** Each entry is serialised once, and readers who want the same entries share one buffer and one write. */
  private deliver(entries: StreamEntry[], members: Members): void {
    const frames = entries.map((entry) => ({ entry, text: frame(entry) }));
    const passed = (entries[0] as StreamEntry).position - 1;
    const buffers = new Map<string, Buffer>();
    const insiders = new Set([...members.values()].flatMap((names) => [...names]));
    for (const reader of this.live) {
      const after = Math.max(reader.position, passed);
      const { scope, audience } = reader;
      const who = audience.name !== null && insiders.has(audience.name) ? audience.name : '';
      const key = `${after} ${scope.room} ${scope.topic} ${audience.reach} ${who}`;
      let bytes = buffers.get(key);
      if (!bytes) {
        const wanted = frames.filter(
          ({ entry }) =>
            entry.position > after &&
            inScope(scope, entry) &&
            mayEnter(audience, entry.private, members.get(entry.room)),
        );
        buffers.set(key, (bytes = Buffer.from(wanted.map(({ text }) => text).join(''))));
      }
      if (bytes.length > 0) reader.send(bytes);
    }
  }
}
