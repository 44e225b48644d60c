import { ForwardMigration } from '#database';

export class Initial1798240605155 extends ForwardMigration {
  protected readonly sql = `
      CREATE TABLE "agora"."shared_keys" (
        "name" text COLLATE "C" NOT NULL,
        "value" text NOT NULL,
        CONSTRAINT "PK_fdbbcbc12304375c07c1e81df8c" PRIMARY KEY ("name"));
      CREATE TABLE "agora"."jobs" (
        "name" text COLLATE "C" NOT NULL,
        "due_at" bigint NOT NULL,
        "holder" text,
        "lease_until" bigint NOT NULL DEFAULT '0',
        "last_success_at" bigint,
        CONSTRAINT "PK_e480da468fa5ef0b9a8f90c438e" PRIMARY KEY ("name"));
      CREATE UNLOGGED TABLE "agora"."rate_counters" (
        "key" text COLLATE "C" NOT NULL,
        "used" integer NOT NULL,
        "resets_at" bigint NOT NULL,
        CONSTRAINT "PK_6f8539ade989c1313ddf0ebf597" PRIMARY KEY ("key"));
      CREATE TABLE "agora"."audit" (
        "id" BIGSERIAL NOT NULL,
        "at" bigint NOT NULL,
        "actor" text NOT NULL,
        "action" text COLLATE "C" NOT NULL,
        "target_type" text NOT NULL,
        "target_id" text COLLATE "C" NOT NULL,
        "details" jsonb NOT NULL,
        "is_public" boolean NOT NULL,
        CONSTRAINT "PK_1d3d120ddaf7bc9b1ed68ed463a" PRIMARY KEY ("id"));
      CREATE INDEX "audit_public" ON "agora"."audit"  ("id") WHERE is_public;
      CREATE INDEX "IDX_d326a2c83904d70e653075c8e1" ON "agora"."audit"  ("action", "id");
      CREATE INDEX "IDX_2317185d2b73bbfb2a9d3e4845" ON "agora"."audit"  ("target_id", "id");
      CREATE TABLE "agora"."event_order" (
        "name" text COLLATE "C" NOT NULL,
        "head" bigint NOT NULL,
        CONSTRAINT "PK_161b9f7b46bc6c182b3415dbb5f" PRIMARY KEY ("name"));
  `;
}
