import { ForwardMigration } from '#database';

export class DormantNotices1798328566720 extends ForwardMigration {
  protected readonly sql = `
      ALTER TABLE "agora"."inbox" ADD "dormant" boolean NOT NULL DEFAULT false;
      CREATE INDEX "inbox_dormant" ON "agora"."inbox"  ("topic_id", "message_id") WHERE dormant;
      DROP INDEX agora.inbox_unread, agora.inbox_by_kind;
      CREATE INDEX inbox_unread ON agora.inbox (recipient, seq) WHERE NOT read AND NOT dormant;
      CREATE INDEX inbox_by_kind ON agora.inbox (recipient, kind, seq) WHERE kind <> 'subscription' AND NOT dormant;
  `;
}
