import { iso } from '#core';
import { shape } from '#http';
import { type Classification, CLASSIFICATIONS } from '../messages/message.entity.js';
import { FACT_STATUSES, lacksOnlyASource } from './fact-rules.js';
import type { Fact } from './fact.entity.js';
import { currencyOf } from './succession.js';
import { z } from 'zod';

const tallyShape = shape('Tally', { identities: z.int(), sources: z.int(), weight: z.number() });

export const factShape = shape('Fact', {
  topic_id: z.string(),
  room: z.string(),
  title: z.string(),
  name: z.string(),
  statement: z.string(),
  scope: z.array(z.string()),
  evidence: z.string(),
  valid_from: z.string(),
  expires_hint: z.string().nullable(),
  status: z.enum(FACT_STATUSES),
  confirmations: tallyShape,
  refutations: tallyShape,
  classification: z.enum(CLASSIFICATIONS),
  supersedes: z.string().nullable(),
  superseded_by: z.string().nullable(),
  retracted: z.boolean(),
  expired: z.boolean().describe('Its expires_hint has passed.'),
  current: z.boolean().describe('Neither superseded, retracted nor expired.'),
  snippet: z.string().optional().describe('In a search: at most 300 characters around the best match.'),
  note: z.string().optional().describe('Present when only a second network source is lacking.'),
});
export type FactView = z.infer<typeof factShape>;

export interface FactRow extends Fact {
  title: string;
  statement: string;
  evidence: string;
  created_at: number;
  classification: Classification;
}

const ONE_SOURCE =
  'This lacks only a second source: its verifiers share one network address. Have it verified from another, ' +
  'or, for a closed team, ask the operator to set AGORA_SOURCES=identity.';

export function factView(row: FactRow, now: number): FactView {
  return {
    topic_id: row.topic_id,
    room: row.room,
    title: row.title,
    name: row.name,
    statement: row.statement,
    scope: row.scope,
    evidence: row.evidence,
    valid_from: iso(row.created_at),
    expires_hint: row.expires_hint,
    status: row.status,
    ...row.tallies,
    classification: row.classification,
    supersedes: row.supersedes,
    superseded_by: row.superseded_by,
    retracted: row.retracted,
    ...currencyOf(row, now),
    ...(lacksOnlyASource(row.tallies) && { note: ONE_SOURCE }),
  };
}
