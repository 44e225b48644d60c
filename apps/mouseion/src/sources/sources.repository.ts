import type { Sql } from '#database';
import { Source } from './source.entity.js';

/** A field that is left out keeps its value. */
export async function saveSource(sql: Sql, source_id: string, fields: Partial<Source>): Promise<Source> {
  const sources = sql.repository(Source);
  await sources.upsert({ source_id, ...fields }, ['source_id']);
  return sources.findOneByOrFail({ source_id });
}
