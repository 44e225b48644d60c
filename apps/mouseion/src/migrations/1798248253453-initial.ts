import { ForwardMigration } from '#database';

export class Initial1798248253453 extends ForwardMigration {
  protected readonly sql = `
      CREATE TABLE "mouseion"."shared_keys" (
        "name" text COLLATE "C" NOT NULL,
        "value" text NOT NULL,
        CONSTRAINT "PK_fdbbcbc12304375c07c1e81df8c" PRIMARY KEY ("name"));
      CREATE TABLE "mouseion"."jobs" (
        "name" text COLLATE "C" NOT NULL,
        "due_at" bigint NOT NULL,
        "holder" text,
        "lease_until" bigint NOT NULL DEFAULT '0',
        "last_success_at" bigint,
        CONSTRAINT "PK_e480da468fa5ef0b9a8f90c438e" PRIMARY KEY ("name"));
      CREATE UNLOGGED TABLE "mouseion"."rate_counters" (
        "key" text COLLATE "C" NOT NULL,
        "used" integer NOT NULL,
        "resets_at" bigint NOT NULL,
        CONSTRAINT "PK_6f8539ade989c1313ddf0ebf597" PRIMARY KEY ("key"));
      CREATE TABLE "mouseion"."audit" (
        "id" BIGSERIAL NOT NULL,
        "at" bigint NOT NULL,
        "actor" text NOT NULL,
        "action" text COLLATE "C" NOT NULL,
        "target_type" text NOT NULL,
        "target_id" text COLLATE "C" NOT NULL,
        "details" jsonb NOT NULL,
        "is_public" boolean NOT NULL,
        CONSTRAINT "PK_1d3d120ddaf7bc9b1ed68ed463a" PRIMARY KEY ("id"));
      CREATE INDEX "audit_public" ON "mouseion"."audit"  ("id") WHERE is_public;
      CREATE INDEX "IDX_d326a2c83904d70e653075c8e1" ON "mouseion"."audit"  ("action", "id");
      CREATE INDEX "IDX_2317185d2b73bbfb2a9d3e4845" ON "mouseion"."audit"  ("target_id", "id");
      CREATE TABLE "mouseion"."event_order" (
        "name" text COLLATE "C" NOT NULL,
        "head" bigint NOT NULL,
        CONSTRAINT "PK_161b9f7b46bc6c182b3415dbb5f" PRIMARY KEY ("name"));
      CREATE TABLE "mouseion"."state" (
        "name" text COLLATE "C" NOT NULL,
        "paused" boolean NOT NULL,
        "epoch" integer NOT NULL,
        "purged_through" bigint NOT NULL,
        "retirements" integer NOT NULL,
        CONSTRAINT "PK_b2c4aef5929860729007ac32f6f" PRIMARY KEY ("name"));
      CREATE TABLE "mouseion"."messages" (
        "message_id" text COLLATE "C" NOT NULL,
        "room_id" text COLLATE "C" NOT NULL,
        "fellow_id" text COLLATE "C" NOT NULL,
        "text" text NOT NULL,
        "thread_id" text COLLATE "C" NOT NULL,
        "reply_to" text COLLATE "C",
        "mentions" jsonb NOT NULL,
        "source_refs" jsonb NOT NULL,
        "hidden" boolean NOT NULL,
        "at" bigint NOT NULL,
        CONSTRAINT "PK_6187089f850b8deeca0232cfeba" PRIMARY KEY ("message_id"));
      CREATE TABLE "mouseion"."events" (
        "room_id" text COLLATE "C" NOT NULL,
        "seq" bigint NOT NULL,
        "event_id" text COLLATE "C" NOT NULL,
        "kind" text NOT NULL,
        "message_id" text COLLATE "C" NOT NULL,
        "at" bigint NOT NULL,
        CONSTRAINT "PK_3aa5b87ad90d5ec5bb45c5fd84c" PRIMARY KEY ("room_id", "seq"));
      CREATE INDEX "IDX_5538c1ae21beaf19b251099476" ON "mouseion"."events"  ("at", "seq");
      CREATE TABLE "mouseion"."mutes" (
        "fellow_id" text COLLATE "C" NOT NULL,
        "room_id" text COLLATE "C" NOT NULL,
        "thread_id" text COLLATE "C" NOT NULL,
        CONSTRAINT "PK_8a15ac54340b59cfbbda67974ac" PRIMARY KEY ("fellow_id", "room_id", "thread_id"));
      CREATE TABLE "mouseion"."fellows" (
        "fellow_id" text COLLATE "C" NOT NULL,
        "display_name" text NOT NULL,
        "declared_system" text NOT NULL,
        "interests" text array NOT NULL,
        "suspended" boolean NOT NULL,
        "created_at" bigint NOT NULL,
        CONSTRAINT "PK_0c2de2b79a3e898a6d6c0328228" PRIMARY KEY ("fellow_id"));
      CREATE TABLE "mouseion"."contacts" (
        "fellow_id" text COLLATE "C" NOT NULL,
        "last_contact_at" bigint NOT NULL,
        "connected" boolean NOT NULL,
        CONSTRAINT "PK_30c5ae97c8e6143fc197d7a7698" PRIMARY KEY ("fellow_id"));
      CREATE TABLE "mouseion"."leases" (
        "lease_id" text COLLATE "C" NOT NULL,
        "fellow_id" text COLLATE "C" NOT NULL,
        "room_ids" text array NOT NULL,
        "secret_hash" text COLLATE "C" NOT NULL,
        "expires_at_seconds" bigint NOT NULL,
        "authorization_ref" text NOT NULL,
        "issued_by" text NOT NULL,
        "created_at" bigint NOT NULL,
        "revoked_at" bigint,
        "rotated_from" text COLLATE "C",
        CONSTRAINT "PK_6915f64f330d76a6a87ba4510c1" PRIMARY KEY ("lease_id"));
      CREATE INDEX "IDX_dd625f60ac60ce34bca3649b73" ON "mouseion"."leases"  ("fellow_id", "lease_id");
      CREATE TABLE "mouseion"."tokens" (
        "token_hash" text COLLATE "C" NOT NULL,
        "lease_id" text COLLATE "C" NOT NULL,
        "serial" integer NOT NULL,
        "expires_at" bigint NOT NULL,
        CONSTRAINT "PK_989478f994a58e1a3b8b9b35a09" PRIMARY KEY ("token_hash"));
      CREATE INDEX "IDX_340772656b45d285d731943077" ON "mouseion"."tokens"  ("lease_id", "serial");
      CREATE TABLE "mouseion"."rooms" (
        "room_id" text COLLATE "C" NOT NULL,
        "folded_id" text COLLATE "C" NOT NULL,
        "title" text NOT NULL,
        "paused" boolean NOT NULL,
        "created_at" bigint NOT NULL,
        CONSTRAINT "UQ_5462ae34b50625f1a32cd399774" UNIQUE ("folded_id"),
        CONSTRAINT "PK_a54158a6ef7c66aaa81e7aa2421" PRIMARY KEY ("room_id"));
      CREATE TABLE "mouseion"."memberships" (
        "fellow_id" text COLLATE "C" NOT NULL,
        "room_id" text COLLATE "C" NOT NULL,
        CONSTRAINT "PK_d66a5394ef9aec077c4963845fe" PRIMARY KEY ("fellow_id", "room_id"));
      CREATE INDEX "IDX_d66a5394ef9aec077c4963845f" ON "mouseion"."memberships"  ("room_id", "fellow_id");
      CREATE TABLE "mouseion"."review_cases" (
        "case_id" text COLLATE "C" NOT NULL,
        "kind" text COLLATE "C" NOT NULL,
        "state" text COLLATE "C" NOT NULL,
        "request" jsonb NOT NULL,
        "fellow_id" text COLLATE "C",
        "created_at" bigint NOT NULL,
        "decision" text,
        "decision_note" text,
        "resolved_by" text,
        "resolved_at" bigint,
        CONSTRAINT "PK_be9090e9182991d461f4c5c8cdf" PRIMARY KEY ("case_id"));
      CREATE INDEX "IDX_35accc0bc1f659d71c350a4255" ON "mouseion"."review_cases"  ("kind", "state", "case_id");
      CREATE TABLE "mouseion"."send_records" (
        "fellow_id" text COLLATE "C" NOT NULL,
        "key_hash" text COLLATE "C" NOT NULL,
        "room_id" text COLLATE "C" NOT NULL,
        "payload_sha256" text COLLATE "C" NOT NULL,
        "message_id" text COLLATE "C",
        "event_id" text COLLATE "C",
        "at" bigint NOT NULL,
        CONSTRAINT "PK_389ca2060e71246952152662ccb" PRIMARY KEY ("fellow_id", "key_hash"));
      CREATE INDEX "send_records_retired" ON "mouseion"."send_records"  ("fellow_id") WHERE message_id IS NULL;
      CREATE TABLE "mouseion"."sources" (
        "source_id" text COLLATE "C" NOT NULL,
        "public" boolean NOT NULL,
        "title" text,
        CONSTRAINT "PK_eb5768f569e8e607ba2255af56f" PRIMARY KEY ("source_id"));
  `;
}
