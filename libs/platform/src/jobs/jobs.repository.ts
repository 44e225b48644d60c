import type { Database } from '#database';
import { JobState } from './job.entity.js';

export async function addJobs(db: Database, jobs: Pick<JobState, 'name' | 'due_at'>[]): Promise<void> {
  await db.repository(JobState).createQueryBuilder().insert().values(jobs).orIgnore().execute();
}

export async function dropJob(db: Database, name: string, now: number): Promise<void> {
  await db.query(`DELETE FROM ${db.schema}.jobs WHERE name = $1 AND lease_until <= $2`, [name, now]);
}

export function findJobs(db: Database): Promise<JobState[]> {
  return db.repository(JobState).find({ order: { name: 'ASC' } });
}

/** Says whether the job was free, and is now the holder's. */
export async function leaseJob(
  db: Database,
  { name, holder, lease_until }: Pick<JobState, 'name' | 'holder' | 'lease_until'>,
  now: number,
  onlyIfDue: boolean,
): Promise<boolean> {
  const leased = await db.query(
    `UPDATE ${db.schema}.jobs SET holder = $2, lease_until = $3
     WHERE name = $1 AND lease_until <= $4 AND (due_at <= $4 OR NOT $5) RETURNING 1`,
    [name, holder, lease_until, now, onlyIfDue],
  );
  return leased.length > 0;
}

export async function updateHeldJob(
  db: Database,
  name: string,
  holder: string,
  changes: Partial<JobState>,
): Promise<void> {
  await db.repository(JobState).update({ name, holder }, changes);
}
