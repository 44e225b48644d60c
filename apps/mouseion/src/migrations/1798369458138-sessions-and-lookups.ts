import { ForwardMigration } from '#database';

export class SessionsAndLookups1798369458138 extends ForwardMigration {
  protected readonly sql = `
      CREATE TABLE "mouseion"."sessions" (
        "hash" text COLLATE "C" NOT NULL,
        "kind" text COLLATE "C" NOT NULL,
        "name" text COLLATE "C" NOT NULL,
        "proof" text NOT NULL,
        "expires_at" bigint NOT NULL,
        CONSTRAINT "PK_31be0a69981767c841026c309ed" PRIMARY KEY ("hash"));
      CREATE INDEX "IDX_9cfe37d28c3b229a350e086d94" ON "mouseion"."sessions"  ("expires_at");
      CREATE INDEX "IDX_72eaacd30f5e507c2d31f747b0" ON "mouseion"."sessions"  ("kind", "name");
      ALTER TABLE "mouseion"."review_cases" ADD "retry_key" text COLLATE "C";
      ALTER TABLE "mouseion"."review_cases" ADD "digest" text;
      CREATE INDEX "IDX_e352f4bfdb7d5e17c740d93667" ON "mouseion"."messages"  ("fellow_id", "at", "message_id");
      CREATE INDEX "IDX_e14be8a448fd1c3b506128d86c" ON "mouseion"."leases"  ("rotated_from");
      CREATE UNIQUE INDEX "IDX_8fb3eab225aa457bfe2be275dc" ON "mouseion"."review_cases"  ("retry_key");
      CREATE INDEX "IDX_0cc69d95bbcd9243ccce38a0b9" ON "mouseion"."review_cases"  ("fellow_id", "created_at", "case_id");
  `;
}
