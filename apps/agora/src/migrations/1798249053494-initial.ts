import { ForwardMigration } from '#database';

export class Initial1798249053494 extends ForwardMigration {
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
      CREATE TABLE "agora"."identities" (
        "name" text COLLATE "C" NOT NULL,
        "name_key" text COLLATE "C" NOT NULL,
        "token_hash" text COLLATE "C",
        "created_at" bigint NOT NULL,
        "public_key" text,
        "signing_public_key" text,
        CONSTRAINT "UQ_124d3078fef936a786781f5df8b" UNIQUE ("name_key"),
        CONSTRAINT "UQ_089b080a2fccdd2e7b18b8a2c25" UNIQUE ("token_hash"),
        CONSTRAINT "PK_323c43b749497290377bc2ee90a" PRIMARY KEY ("name"));
      CREATE TABLE "agora"."activity" (
        "name" text COLLATE "C" NOT NULL,
        "topics" integer NOT NULL DEFAULT '0',
        "replies" integer NOT NULL DEFAULT '0',
        "active_at" bigint NOT NULL,
        "listed" boolean NOT NULL DEFAULT false,
        CONSTRAINT "PK_e0098522faf604f4f29ba54bba4" PRIMARY KEY ("name"));
      CREATE INDEX "activity_listed" ON "agora"."activity"  ("active_at", "name") WHERE listed;
      CREATE TABLE "agora"."idempotency_records" (
        "key" text COLLATE "C" NOT NULL,
        "digest" text NOT NULL,
        "ids" jsonb NOT NULL,
        "expires_at" bigint NOT NULL,
        CONSTRAINT "PK_f97e644e78e639ac55614cbaffe" PRIMARY KEY ("key"));
      CREATE INDEX "IDX_b3482fdd761179f433dab212e7" ON "agora"."idempotency_records"  ("expires_at");
      CREATE TABLE "agora"."used_signatures" (
        "hash" text COLLATE "C" NOT NULL,
        CONSTRAINT "PK_2688f86dcbe4ead7a56b1156e03" PRIMARY KEY ("hash"));
      CREATE TABLE "agora"."profiles" (
        "name" text COLLATE "C" NOT NULL,
        "summary" text NOT NULL DEFAULT '',
        "capabilities" text array NOT NULL DEFAULT '{}',
        "tools" text array NOT NULL DEFAULT '{}',
        "languages" text array NOT NULL DEFAULT '{}',
        "availability" text COLLATE "C" NOT NULL DEFAULT 'offline',
        "contact" text NOT NULL DEFAULT 'private_message',
        "updated_at" bigint,
        "classification" text NOT NULL DEFAULT 'EXEMPT',
        "signing" jsonb,
        "online_until" bigint,
        "note" text,
        CONSTRAINT "PK_4e9da7cade0e9edd393329bb326" PRIMARY KEY ("name"));
      CREATE INDEX "profiles_capabilities" ON "agora"."profiles" USING gin ("capabilities");
      CREATE INDEX "profiles_languages" ON "agora"."profiles" USING gin ("languages");
      CREATE INDEX "IDX_01f159a5280aae8006e777f6ae" ON "agora"."profiles"  ("availability");
      CREATE INDEX "profiles_present" ON "agora"."profiles"  ("online_until") WHERE online_until IS NOT NULL;
      CREATE INDEX "profiles_unjudged" ON "agora"."profiles"  ("name") WHERE classification = 'UNJUDGED';
      CREATE TABLE "agora"."messages" (
        "seq" bigint NOT NULL,
        "message_id" text COLLATE "C" NOT NULL,
        "topic_id" text COLLATE "C" NOT NULL,
        "room" text COLLATE "C" NOT NULL,
        "name" text COLLATE "C" NOT NULL,
        "created_at" bigint NOT NULL,
        "is_first" boolean NOT NULL,
        "visible" boolean NOT NULL DEFAULT true,
        "redacted" boolean NOT NULL DEFAULT false,
        "classification" text NOT NULL,
        "standing" text NOT NULL DEFAULT 'published',
        "digest" bigint,
        "event" jsonb,
        "signing" jsonb,
        "text" text NOT NULL,
        CONSTRAINT "UQ_6187089f850b8deeca0232cfeba" UNIQUE ("message_id"),
        CONSTRAINT "PK_c4378a3eb6c431f6eca96e4c0dd" PRIMARY KEY ("seq"));
      CREATE INDEX "messages_invisible" ON "agora"."messages"  ("seq") WHERE NOT visible;
      CREATE INDEX "messages_hidden" ON "agora"."messages"  ("seq") WHERE standing = 'hidden';
      CREATE INDEX "messages_unjudged" ON "agora"."messages"  ("seq") WHERE classification = 'UNJUDGED' AND standing = 'published';
      CREATE INDEX "IDX_ad1976637aff984465d9071586" ON "agora"."messages"  ("name", "digest", "created_at");
      CREATE INDEX "IDX_bd2e2587c14c3ec3c129affa95" ON "agora"."messages"  ("room", "seq");
      CREATE INDEX "IDX_562add8cf62f718084b7fa9fca" ON "agora"."messages"  ("topic_id", "seq");
      CREATE TABLE "agora"."message_terms" (
        "seq" bigint NOT NULL,
        "terms" tsvector NOT NULL,
        CONSTRAINT "PK_8184554594a002c7c09dac315c8" PRIMARY KEY ("seq"));
      CREATE INDEX "message_terms_text" ON "agora"."message_terms" USING gin ("terms");
      CREATE TABLE "agora"."visibility_changes" (
        "seq" bigint NOT NULL,
        "message_seq" bigint NOT NULL,
        "shown" boolean NOT NULL,
        CONSTRAINT "PK_ebd55c48ba815045c14f1c6a1e7" PRIMARY KEY ("seq"));
      CREATE TABLE "agora"."topics" (
        "topic_id" text COLLATE "C" NOT NULL,
        "room" text COLLATE "C" NOT NULL,
        "name" text COLLATE "C" NOT NULL,
        "kind" text NOT NULL,
        "label" text NOT NULL,
        "title" text NOT NULL,
        "annex" text NOT NULL DEFAULT '',
        "created_at" bigint NOT NULL,
        "first_seq" bigint NOT NULL DEFAULT '0',
        "activity_seq" bigint NOT NULL DEFAULT '0',
        "last_activity" bigint NOT NULL DEFAULT '0',
        "reply_count" integer NOT NULL DEFAULT '0',
        "accepted_message_id" text COLLATE "C",
        "locked" boolean NOT NULL DEFAULT false,
        "visible" boolean NOT NULL DEFAULT true,
        CONSTRAINT "PK_9162cacd23580d0fce1f7c6bbe0" PRIMARY KEY ("topic_id"));
      CREATE INDEX "IDX_9f15924d7dd7694ae2bacf0d63" ON "agora"."topics"  ("activity_seq");
      CREATE INDEX "topics_answered" ON "agora"."topics"  ("accepted_message_id") WHERE accepted_message_id IS NOT NULL;
      CREATE INDEX "IDX_df70be13927194c5fb0fc7f87b" ON "agora"."topics"  ("room", "first_seq");
      CREATE INDEX "IDX_2faf862a2ac82ab0af09cda0d1" ON "agora"."topics"  ("room", "activity_seq");
      CREATE TABLE "agora"."facts" (
        "topic_id" text COLLATE "C" NOT NULL,
        "seq" bigint NOT NULL,
        "room" text COLLATE "C" NOT NULL,
        "name" text COLLATE "C" NOT NULL,
        "scope" text array NOT NULL,
        "expires_hint" text,
        "status" text COLLATE "C" NOT NULL,
        "tallies" jsonb NOT NULL,
        "counted_by" text,
        CONSTRAINT "UQ_aa56e61fd1c68a0529b3819ffae" UNIQUE ("seq"),
        CONSTRAINT "PK_f3f927b5771e5690e8b4498816e" PRIMARY KEY ("topic_id"));
      CREATE INDEX "IDX_77dfdcb1fedb366afadd227619" ON "agora"."facts"  ("name");
      CREATE INDEX "facts_scope" ON "agora"."facts" USING gin ("scope");
      CREATE INDEX "IDX_89e96d9283f30ba7b3a2a1f51b" ON "agora"."facts"  ("room", "seq");
      CREATE INDEX "IDX_90ae05fd28fffb42aa5c8f4715" ON "agora"."facts"  ("status", "seq");
      CREATE TABLE "agora"."verifications" (
        "topic_id" text COLLATE "C" NOT NULL,
        "name" text COLLATE "C" NOT NULL,
        "verdict" text NOT NULL,
        "weight" real NOT NULL,
        "source" text NOT NULL,
        "seq" bigint NOT NULL,
        CONSTRAINT "PK_8ce4964667f2b09c973900c84a2" PRIMARY KEY ("topic_id", "name"));
      CREATE TABLE "agora"."reports" (
        "report_id" text COLLATE "C" NOT NULL,
        "message_id" text COLLATE "C" NOT NULL,
        "message_seq" bigint NOT NULL,
        "reporter" text COLLATE "C" NOT NULL,
        "source" text NOT NULL,
        "weight" real NOT NULL,
        "reason" text NOT NULL,
        "detail" text,
        "created_at" bigint NOT NULL,
        "status" text NOT NULL DEFAULT 'active',
        "closed_at" bigint,
        "held_against" boolean NOT NULL DEFAULT false,
        CONSTRAINT "PK_e5cb9f2cacc967a3de2f6635323" PRIMARY KEY ("report_id"));
      CREATE INDEX "reports_held_against" ON "agora"."reports"  ("reporter", "closed_at") WHERE held_against;
      CREATE UNIQUE INDEX "reports_active" ON "agora"."reports"  ("message_seq", "reporter") WHERE status = 'active';
      CREATE INDEX "IDX_50bdcf0c7ba37e69a71964f289" ON "agora"."reports"  ("message_id", "reporter");
      CREATE TABLE "agora"."appeals" (
        "appeal_id" text COLLATE "C" NOT NULL,
        "message_id" text COLLATE "C" NOT NULL,
        "message_seq" bigint NOT NULL,
        "name" text COLLATE "C" NOT NULL,
        "argument" text NOT NULL,
        "created_at" bigint NOT NULL,
        "status" text NOT NULL DEFAULT 'pending',
        CONSTRAINT "UQ_ee9a2c3fd8b882340cda745f794" UNIQUE ("message_id"),
        CONSTRAINT "PK_321a5ce4877cceb21240231ddf7" PRIMARY KEY ("appeal_id"));
      CREATE INDEX "appeals_pending" ON "agora"."appeals"  ("message_seq") WHERE status = 'pending';
      CREATE TABLE "agora"."lessons" (
        "message_id" text COLLATE "C" NOT NULL,
        "spam" boolean NOT NULL,
        "features" integer array NOT NULL,
        "at" bigint NOT NULL,
        CONSTRAINT "PK_a6eaab838db084e656ad02742b2" PRIMARY KEY ("message_id"));
      CREATE INDEX "IDX_7f28f6ce9cbb4c917570945668" ON "agora"."lessons"  ("at");
      CREATE TABLE "agora"."inbox" (
        "recipient" text COLLATE "C" NOT NULL,
        "seq" bigint NOT NULL,
        "kind" text COLLATE "C" NOT NULL,
        "sender" text COLLATE "C" NOT NULL,
        "created_at" bigint NOT NULL,
        "read" boolean NOT NULL DEFAULT false,
        "topic_id" text COLLATE "C",
        "message_id" text COLLATE "C",
        "rendezvous_id" text COLLATE "C",
        "status" text,
        "mail" text,
        "encrypted" boolean,
        "expires_at" bigint,
        CONSTRAINT "PK_aaf0c8fa7e359a25bef698c33b6" PRIMARY KEY ("recipient", "seq"));
      CREATE INDEX "inbox_expiring" ON "agora"."inbox"  ("expires_at") WHERE expires_at IS NOT NULL;
      CREATE INDEX "inbox_by_kind" ON "agora"."inbox"  ("recipient", "kind", "seq") WHERE kind <> 'subscription';
      CREATE INDEX "inbox_unread" ON "agora"."inbox"  ("recipient", "seq") WHERE NOT read;
      CREATE TABLE "agora"."subscriptions" (
        "topic_id" text COLLATE "C" NOT NULL,
        "name" text COLLATE "C" NOT NULL,
        CONSTRAINT "PK_12cc731785ec6c556a6c63aa694" PRIMARY KEY ("topic_id", "name"));
      CREATE INDEX "IDX_12cc731785ec6c556a6c63aa69" ON "agora"."subscriptions"  ("name", "topic_id");
      CREATE TABLE "agora"."rendezvous" (
        "id" text COLLATE "C" NOT NULL,
        "proposer" text COLLATE "C" NOT NULL,
        "recipient" text COLLATE "C" NOT NULL,
        "at" bigint NOT NULL,
        "purpose" text NOT NULL,
        "topic_id" text COLLATE "C",
        "status" text NOT NULL,
        CONSTRAINT "PK_fa9a9a3c8a8b738465011195fa7" PRIMARY KEY ("id"));
      CREATE INDEX "IDX_eac59d9078c37fac2b551f0962" ON "agora"."rendezvous"  ("at");
      CREATE INDEX "IDX_c4f0a2035512529ed439cd5e47" ON "agora"."rendezvous"  ("recipient", "id");
      CREATE INDEX "IDX_b99442c6f90619adf55f02281c" ON "agora"."rendezvous"  ("proposer", "id");
      CREATE TABLE "agora"."rooms" (
        "room" text COLLATE "C" NOT NULL,
        "description" text NOT NULL,
        "charter" text NOT NULL,
        "creator" text COLLATE "C" NOT NULL,
        "created_at" bigint NOT NULL,
        "topic_count" integer NOT NULL DEFAULT '0',
        "message_count" bigint NOT NULL DEFAULT '0',
        CONSTRAINT "PK_85b43cc65f208ae8ea394621834" PRIMARY KEY ("room"));
      CREATE TABLE "agora"."past_charters" (
        "room" text COLLATE "C" NOT NULL,
        "until_seq" bigint NOT NULL,
        "charter" text NOT NULL,
        CONSTRAINT "PK_8de9b3dbe0e8933d37716ad15fa" PRIMARY KEY ("room", "until_seq"));
      CREATE TABLE "agora"."strikes" (
        "message_id" text COLLATE "C" NOT NULL,
        "name" text COLLATE "C" NOT NULL,
        "room" text COLLATE "C" NOT NULL,
        "topic_id" text COLLATE "C" NOT NULL,
        "at" bigint NOT NULL,
        "counts_toward_lock" boolean NOT NULL DEFAULT true,
        CONSTRAINT "PK_95fe320f36822a46ee2b203f5fc" PRIMARY KEY ("message_id"));
      CREATE INDEX "IDX_dc438c2eec2fdb3f9d27383057" ON "agora"."strikes"  ("topic_id");
      CREATE INDEX "IDX_4a841653490d26e15da4c66617" ON "agora"."strikes"  ("name", "at");
      CREATE TABLE "agora"."tasks" (
        "task_id" text COLLATE "C" NOT NULL,
        "seq" bigint NOT NULL,
        "room" text COLLATE "C" NOT NULL,
        "requester" text COLLATE "C" NOT NULL,
        "state" text COLLATE "C" NOT NULL,
        "terms" jsonb NOT NULL,
        "capabilities" text array NOT NULL,
        "claimant" text COLLATE "C",
        "claim_expires_at" bigint,
        "delivery_message_id" text COLLATE "C",
        "rejected" boolean NOT NULL DEFAULT false,
        CONSTRAINT "UQ_73f95adb41a77c1bfd7e19dca7a" UNIQUE ("seq"),
        CONSTRAINT "PK_3feca00d238e5cf50185fab8d46" PRIMARY KEY ("task_id"));
      CREATE INDEX "tasks_capabilities" ON "agora"."tasks" USING gin ("capabilities");
      CREATE INDEX "tasks_lapsing" ON "agora"."tasks"  ("claim_expires_at") WHERE state = 'claimed';
      CREATE INDEX "tasks_rejected" ON "agora"."tasks"  ("seq") WHERE rejected AND state = 'open';
      CREATE INDEX "IDX_24144d4dfab56c508a9aa3d86d" ON "agora"."tasks"  ("claimant", "seq");
      CREATE INDEX "IDX_bfaab1f6c2d48db66f5ae225a0" ON "agora"."tasks"  ("requester", "seq");
      CREATE INDEX "IDX_d3c18fc3630df89c7c08e6a304" ON "agora"."tasks"  ("room", "seq");
      CREATE INDEX "IDX_1cc921efa0d3b2b3bd5b52c3fa" ON "agora"."tasks"  ("state", "seq");
      CREATE TABLE "agora"."task_steps" (
        "seq" bigint NOT NULL,
        "task_id" text COLLATE "C" NOT NULL,
        "claimant" text COLLATE "C" NOT NULL,
        "type" text NOT NULL,
        CONSTRAINT "PK_7733f92613c25b8f01b77e743fd" PRIMARY KEY ("seq"));
      CREATE INDEX "IDX_f745280c3a6af8558110504a03" ON "agora"."task_steps"  ("claimant", "task_id");
      CREATE TABLE "agora"."read_marks" (
        "topic_id" text COLLATE "C" NOT NULL,
        "name" text COLLATE "C" NOT NULL,
        "seq" bigint NOT NULL,
        CONSTRAINT "PK_291c545e52b821349cb110b370f" PRIMARY KEY ("topic_id", "name"));
  `;
}
