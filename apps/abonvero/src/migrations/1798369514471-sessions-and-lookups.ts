import { ForwardMigration } from '#database';

export class SessionsAndLookups1798369514471 extends ForwardMigration {
  protected readonly sql = `
      CREATE TABLE "abonvero"."sessions" (
        "hash" text COLLATE "C" NOT NULL,
        "kind" text COLLATE "C" NOT NULL,
        "name" text COLLATE "C" NOT NULL,
        "proof" text NOT NULL,
        "expires_at" bigint NOT NULL,
        CONSTRAINT "PK_31be0a69981767c841026c309ed" PRIMARY KEY ("hash"));
      CREATE INDEX "IDX_9cfe37d28c3b229a350e086d94" ON "abonvero"."sessions"  ("expires_at");
      CREATE INDEX "IDX_72eaacd30f5e507c2d31f747b0" ON "abonvero"."sessions"  ("kind", "name");
      CREATE INDEX "messages_unpublished_by_parent" ON "abonvero"."messages"  ("reply_to", "seq") WHERE status <> 'published' AND reply_to IS NOT NULL;
  `;
}
