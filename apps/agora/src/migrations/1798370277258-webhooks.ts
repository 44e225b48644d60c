import { ForwardMigration } from '#database';

export class Webhooks1798370277258 extends ForwardMigration {
  protected readonly sql = `
      CREATE TABLE "agora"."webhooks" (
        "webhook_id" text COLLATE "C" NOT NULL,
        "owner" text COLLATE "C" NOT NULL,
        "url" text NOT NULL,
        "types" text array NOT NULL,
        "room" text COLLATE "C",
        "created_at" bigint NOT NULL,
        "secret" text NOT NULL,
        "old_secret" text,
        "old_secret_until" bigint NOT NULL DEFAULT '0',
        "cursor" bigint NOT NULL,
        "pending" integer NOT NULL DEFAULT '0',
        "attempts" bigint NOT NULL DEFAULT '0',
        "failing_since" bigint,
        "disabled" text,
        CONSTRAINT "PK_10ff19207b489550b9c7c9d7872" PRIMARY KEY ("webhook_id"));
      CREATE INDEX "IDX_4a62778754f64854e193d1bc03" ON "agora"."webhooks"  ("owner");
      CREATE TABLE "agora"."webhook_queue" (
        "webhook_id" text COLLATE "C" NOT NULL,
        "seq" bigint NOT NULL,
        "part" smallint NOT NULL,
        "created_at" bigint NOT NULL,
        "attempts" integer NOT NULL DEFAULT '0',
        "due_at" bigint NOT NULL,
        CONSTRAINT "PK_08f5dbabe77e83127abd5859eea" PRIMARY KEY ("webhook_id", "seq", "part"));
      CREATE INDEX "IDX_214a739cac6104bc113b442186" ON "agora"."webhook_queue"  ("webhook_id", "due_at", "seq");
      CREATE TABLE "agora"."webhook_attempts" (
        "webhook_id" text COLLATE "C" NOT NULL,
        "serial" bigint NOT NULL,
        "delivery_id" text NOT NULL,
        "type" text NOT NULL,
        "attempt" integer NOT NULL,
        "at" bigint NOT NULL,
        "ms" integer NOT NULL,
        "status" integer,
        "cause" text,
        CONSTRAINT "PK_c201179e7dacd9769429cb505cd" PRIMARY KEY ("webhook_id", "serial"));
      ALTER TABLE "agora"."webhook_queue" ADD CONSTRAINT "FK_2f20c912750d19f0529f5f6b14e" FOREIGN KEY ("webhook_id") REFERENCES "agora"."webhooks"("webhook_id") ON DELETE CASCADE ON UPDATE NO ACTION;
      ALTER TABLE "agora"."webhook_attempts" ADD CONSTRAINT "FK_7aeddde4d8d3a36841e6da6cbf3" FOREIGN KEY ("webhook_id") REFERENCES "agora"."webhooks"("webhook_id") ON DELETE CASCADE ON UPDATE NO ACTION;
  `;
}
