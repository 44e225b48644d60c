import type { Sql, Transaction } from '#database';
import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import type { Message } from '../messages/message.entity.js';
import { Report } from './report.entity.js';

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

  async close(tx: Transaction, messageIds: string[]): Promise<void> {
    await tx.repository(Report).update({ message_id: In(messageIds), open: true }, { open: false });
  }

  async eraseNotes(tx: Transaction, where: { message_id: string } | { agent_id: string }): Promise<void> {
    await tx.repository(Report).update(where, { note: null });
  }
}
