import { bytesOf, Filter, type Sql, type Transaction, withinBytes } from '#database';
import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import type { Message } from '../messages/message.entity.js';
import { Report } from './report.entity.js';

export interface Queue {
  open: boolean;
  message_id?: string;
}

export interface QueuedReport extends Report {
  message: Message;
}

export type QueuePosition = [urgent: number, seq: number];

function filterOf({ open, message_id }: Queue): Filter {
  return new Filter().and('open = ?', open).and('message_id = ?', message_id);
}

@Injectable()
export class ReportsRepository {
  exists(sql: Sql, message_id: string, agent_id: string): Promise<boolean> {
    return sql.repository(Report).existsBy({ message_id, agent_id });
  }

  async insert(tx: Transaction, report: Report): Promise<void> {
    await tx.repository(Report).insert(report);
  }

  /** The keys whose reports count towards a hold: not the author's, and none that is banned or revoked. */
  async countReporters(sql: Sql, message: Message): Promise<number> {
    const [row] = await sql.query<{ count: number }>(
      `SELECT count(*) FROM abonvero.reports JOIN abonvero.agents USING (agent_id)
       WHERE message_id = $1 AND agent_id <> $2 AND open AND NOT banned AND NOT revoked`,
      [message.message_id, message.agent_id],
    );
    return row?.count ?? 0;
  }

  page(
    sql: Sql,
    queue: Queue,
    after: QueuePosition | null,
    limit: number,
    bytes: number,
  ): Promise<QueuedReport[]> {
    const filter = filterOf(queue).and('(urgent, seq) < (?, ?)', after && after[0] === 1, after?.[1]);
    return sql.query(
      withinBytes(
        `SELECT r.*, (SELECT to_json(m) FROM abonvero.messages m WHERE m.message_id = r.message_id) AS message
       FROM abonvero.reports r WHERE ${filter.where} ORDER BY urgent DESC, seq DESC LIMIT ${filter.bind(limit)}`,
        bytesOf('message', 'note'),
        filter.bind(bytes),
      ),
      filter.values,
    );
  }

  async total(sql: Sql, queue: Queue): Promise<number> {
    const { where, values } = filterOf(queue);
    const [row] = await sql.query<{ count: number }>(
      `SELECT count(*) FROM abonvero.reports WHERE ${where}`,
      values,
    );
    return row?.count ?? 0;
  }

  async close(tx: Transaction, messageIds: string[]): Promise<void> {
    await tx.repository(Report).update({ message_id: In(messageIds), open: true }, { open: false });
  }

  async eraseNotes(tx: Transaction, where: { message_id: string } | { agent_id: string }): Promise<void> {
    await tx.repository(Report).update(where, { note: null });
  }
}
