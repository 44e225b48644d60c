import { Database } from '#database';
import { Injectable } from '@nestjs/common';
import { readTallies } from './counts.repository.js';
import { type MessageView, messageView } from './message.view.js';
import { findBranch, findRoot } from './threads.repository.js';

const MOST_ON_A_PAGE = 60;

/** A place in a conversation. Without a message it is a gap: something that is not public was answered. */
export interface Turn {
  depth: number;
  message?: MessageView;
}

@Injectable()
export class Threads {
  constructor(private readonly db: Database) {}

  /** The whole conversation that a message is in, or else the part from it on, or nothing if neither fits a page. */
  async around({ message_id, reply_to }: MessageView): Promise<Turn[] | undefined> {
    const whole = reply_to && (await this.from(await findRoot(this.db, message_id, MOST_ON_A_PAGE)));
    if (whole && whole.some(({ message }) => message?.message_id === message_id)) return whole;
    return this.from(message_id);
  }

  private async from(top: string): Promise<Turn[] | undefined> {
    const [direct] = await readTallies(this.db, [top]);
    if ((direct?.total ?? 0) >= MOST_ON_A_PAGE) return undefined;
    const rows = await findBranch(this.db, top, MOST_ON_A_PAGE + 1);
    if (rows.length > MOST_ON_A_PAGE) return undefined;
    const turnsOf = (row: (typeof rows)[number], depth: number): Turn[] => {
      const under = rows
        .filter(({ reply_to }) => reply_to === row.message_id)
        .flatMap((reply) => turnsOf(reply, depth + 1));
      if (row.envelope) return [{ depth, message: messageView(row) }, ...under];
      return under.length > 0 ? [{ depth }, ...under] : [];
    };
    return rows.filter(({ message_id }) => message_id === top).flatMap((row) => turnsOf(row, 0));
  }
}
