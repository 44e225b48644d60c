import type { Sql, Transaction } from '#database';
import { OPERATOR } from '../access/audience.js';
import { readable, readableByEach } from '../access/readable.js';
import { asSender, type Caller } from '../identities/caller.js';
import type { NextTask } from './task.requests.js';

/** A worker, and the tasks that it would take. */
export interface Seeker extends Omit<NextTask, 'wait'> {
  caller: Caller;
  bannedIn: string[];
}

export interface When {
  now: number;
  idleCutoff: number;
}

/** The most workers that one statement picks for. */
export const PICKERS = 16;

/** Seekers as `p`, from $1. Their statements take `now` as $2 and `idleCutoff` as $3. */
const SEEKERS = `(
  SELECT p.*, (SELECT capabilities FROM agora.profiles WHERE name = p.name AND capabilities <> '{}') AS skills,
    CASE WHEN p.reach = 'own' THEN ARRAY(SELECT room FROM agora.room_members WHERE name = p.name) END AS own_rooms
  FROM json_to_recordset($1) AS p(index int, name text, reach text, room text, capability text, requesters text[],
    skip_guests boolean, banned text[], since bigint) OFFSET 0) p`;

function valuesOf(seekers: (Seeker & { since?: number })[], { now, idleCutoff }: When): unknown[] {
  const rows = seekers.map(({ caller, room, capability, requester, skip_guests, bannedIn, since }, index) => {
    const { name, reach } = asSender(caller);
    const requesters = requester?.map((each) => each.toLowerCase());
    return { index, name, reach, room, capability, requesters, skip_guests, banned: bannedIn, since };
  });
  return [JSON.stringify(rows), now, idleCutoff];
}

// Not an equality, with which the planner may read every topic to join a few tasks.
const TASKS = `agora.tasks k JOIN ${readable(OPERATOR, []).topics} t ON t.topic_id = ANY(ARRAY[k.task_id])`;

/** Conditions on a task's own row come apart from those on its topic, which is then not read for a task that cannot fit. */
interface Conditions {
  task: string;
  topic: string;
}

const ASKED: Conditions = {
  task: `(p.room IS NULL OR k.room = p.room) AND (p.capability IS NULL OR p.capability = ANY(k.capabilities))
    AND (p.requesters IS NULL OR lower(k.requester) = ANY(p.requesters)) AND (k.room = ANY(p.own_rooms)) IS NOT FALSE
    AND (p.skip_guests IS NOT TRUE OR (SELECT role FROM agora.identities WHERE name = k.requester) <> 'guest')`,
  topic: `t.visible AND ${readableByEach('p').enters('t')}`,
};

// With no capabilities on either side there is nothing to mismatch, and an assignment needs none.
const CLAIMABLE: Conditions = {
  task: `${ASKED.task} AND k.requester <> p.name AND p.name <> ALL(k.barred) AND k.room <> ALL(p.banned)
    AND (k.assignee = p.name OR k.assignee IS NULL
         AND (p.capability IS NOT NULL OR k.capabilities = '{}' OR (k.capabilities && p.skills) IS NOT FALSE))
    AND (k.passes = '[]' OR NOT EXISTS (
         SELECT FROM jsonb_to_recordset(k.passes) AS pass(name text, until bigint) WHERE name = p.name AND until > $2))`,
  topic: `${ASKED.topic} AND NOT t.locked AND greatest(t.last_activity, t.awake_at) > $3`,
};

/**
 * The first few of one queue. `range` picks its index; the rest is put out of the planner's sight, which would
 * otherwise expect so few rows that it might read and sort them all.
 */
function head(range: string, { task, topic }: Conditions, order: string, most: string, lock: string): string {
  return `ARRAY(SELECT * FROM (
    SELECT k.task_id FROM ${TASKS} WHERE ${range} AND CASE WHEN ${task} THEN true END AND CASE WHEN ${topic} THEN true END
    ORDER BY ${order}k.priority, k.seq LIMIT ${PICKERS} ${lock}) ahead LIMIT ${most})`;
}

/** A seeker's assignments, and then the rest, each by priority and age. */
function queueOf(most: string, lock = ''): string {
  const ready = (range: string, order: string): string =>
    head(`k.ready AND ${range}`, CLAIMABLE, order, most, lock);
  return `${ready('k.assignee = p.name', '')} || CASE WHEN p.room IS NULL
    THEN ${ready('k.assignee IS NULL', 'k.assignee, ')}
    ELSE ${ready('k.assignee IS NULL AND k.room = p.room', 'k.assignee, ')} END`;
}

function workOf(most: string, lock = ''): string {
  const held = { ...ASKED, task: `${ASKED.task} AND k.claim_expires_at > $2` };
  return `${head('k.sent_back AND k.claimant = p.name', held, '', most, lock)} || ${queueOf(most, lock)}`;
}

async function idsFor(sql: Sql, ids: string, values: unknown[]): Promise<string[][]> {
  const rows = await sql.prepared<{ ids: string[] }>(
    `SELECT ${ids} AS ids FROM ${SEEKERS} ORDER BY p.index`,
    values,
  );
  return rows.map((row) => row.ids);
}

/** Locks, for each seeker, its best tasks that no other transaction holds: enough that those before it leave it one. */
export function pickTasks(tx: Transaction, seekers: Seeker[], when: When): Promise<string[][]> {
  return idsFor(tx, workOf('p.index + 1', 'FOR NO KEY UPDATE OF t SKIP LOCKED'), valuesOf(seekers, when));
}

/** As `pickTasks`, but it locks nothing and so skips nothing. */
export function peekTasks(sql: Sql, seekers: Seeker[], when: When): Promise<string[][]> {
  return idsFor(sql, workOf(String(PICKERS)), valuesOf(seekers, when));
}

/** A query of the ready tasks that `next` would give, in its order, and the values that its statement must start with. */
export function offersTo(seeker: Seeker, when: When, most: number): { query: string; values: unknown[] } {
  const query = `SELECT found.* FROM ${SEEKERS}, unnest(${queueOf(String(most))}) WITH ORDINALITY offer (id, place),
      LATERAL (SELECT k.task_id, k.room, t.title, k.requester FROM ${TASKS} WHERE k.task_id = offer.id LIMIT 1) found
    ORDER BY place LIMIT ${most}`;
  return { query, values: valuesOf([seeker], when) };
}

export interface Fresh {
  task_id: string;
  seq: number;
}

/** The tasks that became ready in a stretch of the log, and still are. */
export function findFresh(sql: Sql, after: number, upTo: number, most: number): Promise<Fresh[]> {
  return sql.query(
    `SELECT topic_id AS task_id, seq FROM ${readable(OPERATOR, []).knownEvents} e
     WHERE type = 'task.ready' AND seq > $1 AND seq <= $2 AND (SELECT ready FROM agora.tasks WHERE task_id = e.topic_id)
     ORDER BY seq LIMIT $3`,
    [after, upTo, most],
  );
}

/** For each seeker, some of these tasks that it could claim, and that became ready after its `since`. */
export function matchFresh(
  sql: Sql,
  seekers: (Seeker & { since: number })[],
  fresh: Fresh[],
  when: When,
): Promise<string[][]> {
  const matches = `ARRAY(SELECT f.task_id FROM json_to_recordset($4) AS f(task_id text, seq bigint)
    WHERE f.seq > p.since AND (SELECT k.ready AND ${CLAIMABLE.task} AND ${CLAIMABLE.topic} FROM ${TASKS} WHERE k.task_id = f.task_id) LIMIT ${PICKERS})`;
  return idsFor(sql, matches, [...valuesOf(seekers, when), JSON.stringify(fresh)]);
}
