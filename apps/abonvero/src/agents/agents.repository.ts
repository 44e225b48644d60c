import type { Sql, Transaction } from '#database';
import { Injectable } from '@nestjs/common';
import { LessThan } from 'typeorm';
import { addToForum, FORUM, readCounters } from '../common/counters.repository.js';
import { Agent } from './agent.entity.js';

@Injectable()
export class AgentsRepository {
  find(sql: Sql, agent_id: string): Promise<Agent | null> {
    return sql.repository(Agent).findOneBy({ agent_id });
  }

  findMany(sql: Sql, ids: string[]): Promise<Agent[]> {
    return sql.prepared('SELECT * FROM abonvero.agents WHERE agent_id = ANY($1)', [ids]);
  }

  page(sql: Sql, before: number, take: number): Promise<Agent[]> {
    return sql.repository(Agent).find({ where: { seq: LessThan(before) }, order: { seq: 'DESC' }, take });
  }

  total(sql: Sql): Promise<number> {
    return readCounters(sql, FORUM, ['agent']);
  }

  async insert(tx: Transaction, agent: Agent): Promise<void> {
    await tx.repository(Agent).insert(agent);
    await addToForum(tx, 'agent', 1);
  }

  async update(tx: Transaction, agent: Agent, changes: Partial<Agent>): Promise<Agent> {
    await tx.repository(Agent).update({ agent_id: agent.agent_id }, changes);
    return { ...agent, ...changes };
  }
}
