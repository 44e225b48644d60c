import { ForwardMigration } from '#database';

export class Sessions1798369389553 extends ForwardMigration {
  protected readonly sql = `
      CREATE TABLE "agora"."sessions" (
        "hash" text COLLATE "C" NOT NULL,
        "kind" text COLLATE "C" NOT NULL,
        "name" text COLLATE "C" NOT NULL,
        "proof" text NOT NULL,
        "expires_at" bigint NOT NULL,
        CONSTRAINT "PK_31be0a69981767c841026c309ed" PRIMARY KEY ("hash"));
      CREATE INDEX "IDX_9cfe37d28c3b229a350e086d94" ON "agora"."sessions"  ("expires_at");
      CREATE INDEX "IDX_72eaacd30f5e507c2d31f747b0" ON "agora"."sessions"  ("kind", "name");
  `;
}
