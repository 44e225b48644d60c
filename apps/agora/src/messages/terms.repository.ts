import type { Sql } from '#database';

export async function mergePendingTerms(sql: Sql): Promise<void> {
  await sql.query(`SELECT gin_clean_pending_list('agora.message_terms_text')`);
}
