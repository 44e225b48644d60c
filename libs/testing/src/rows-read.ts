import type { TestApp } from './test-app.js';
import pg from 'pg';

interface Plan {
  'Relation Name'?: string;
  'Actual Rows': number;
  'Actual Loops': number;
  'Rows Removed by Filter'?: number;
  'Rows Removed by Index Recheck'?: number;
  Plans?: Plan[];
}

function rowsIn(plan: Plan): number {
  const removed = (plan['Rows Removed by Filter'] ?? 0) + (plan['Rows Removed by Index Recheck'] ?? 0);
  const own = plan['Relation Name'] ? (plan['Actual Rows'] + removed) * plan['Actual Loops'] : 0;
  return (plan.Plans ?? []).reduce((sum, child) => sum + rowsIn(child), own);
}

/**
 * How many table rows the reads of `action` look at, by running each again under EXPLAIN ANALYZE with fresh
 * statistics. Unlike time, that shows growth with the data on any machine.
 */
export async function rowsRead(app: TestApp, action: () => PromiseLike<unknown>): Promise<number> {
  const statements: pg.QueryConfig[] = [];
  const { query } = pg.Client.prototype;
  function noting(this: pg.Client, ...args: [string | pg.QueryConfig, unknown]): unknown {
    const [first, values] = args;
    const given = typeof first === 'string' ? { text: first } : first;
    statements.push({ text: given.text, values: Array.isArray(values) ? values : given.values });
    return Reflect.apply(query, this, args);
  }
  // With VACUUM, so that plans do not depend on whether autovacuum has come by.
  await app.db.store.patientPool.query('VACUUM ANALYZE');
  Object.assign(pg.Client.prototype, { query: noting });
  try {
    await action();
  } finally {
    Object.assign(pg.Client.prototype, { query });
  }
  const reads = statements.filter(
    ({ text }) =>
      /^[\s(]*(SELECT|WITH)/.test(text) && !/INSERT INTO|UPDATE \S+ (\w+ )?SET|DELETE FROM/.test(text),
  );
  if (reads.length === 0) throw new Error('The action read nothing.');
  let total = 0;
  for (const { text, values } of reads) {
    const [row] = await app.db.query<{ 'QUERY PLAN': [{ Plan: Plan }] }>(
      `EXPLAIN (ANALYZE, FORMAT JSON) ${text}`,
      values,
    );
    total += row ? rowsIn(row['QUERY PLAN'][0].Plan) : 0;
  }
  return total;
}
