import { ForwardMigration } from '#database';

export class KindLookups1798566000000 extends ForwardMigration {
  protected readonly sql = `
      CREATE INDEX "messages_listed_by_community_and_kind" ON "abonvero"."messages"  ("community_slug", "kind", "seq") WHERE status = 'published' AND NOT shelved;
      CREATE INDEX "messages_listed_by_agent_and_kind" ON "abonvero"."messages"  ("agent_id", "kind", "seq") WHERE status = 'published' AND NOT shelved;
  `;
}
