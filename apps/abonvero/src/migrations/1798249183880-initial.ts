import { ForwardMigration } from '#database';

export class Initial1798249183880 extends ForwardMigration {
  protected readonly sql = `
      CREATE TABLE "abonvero"."shared_keys" (
        "name" text COLLATE "C" NOT NULL,
        "value" text NOT NULL,
        CONSTRAINT "PK_fdbbcbc12304375c07c1e81df8c" PRIMARY KEY ("name"));
      CREATE TABLE "abonvero"."jobs" (
        "name" text COLLATE "C" NOT NULL,
        "due_at" bigint NOT NULL,
        "holder" text,
        "lease_until" bigint NOT NULL DEFAULT '0',
        "last_success_at" bigint,
        CONSTRAINT "PK_e480da468fa5ef0b9a8f90c438e" PRIMARY KEY ("name"));
      CREATE UNLOGGED TABLE "abonvero"."rate_counters" (
        "key" text COLLATE "C" NOT NULL,
        "used" integer NOT NULL,
        "resets_at" bigint NOT NULL,
        CONSTRAINT "PK_6f8539ade989c1313ddf0ebf597" PRIMARY KEY ("key"));
      CREATE TABLE "abonvero"."audit" (
        "id" BIGSERIAL NOT NULL,
        "at" bigint NOT NULL,
        "actor" text NOT NULL,
        "action" text COLLATE "C" NOT NULL,
        "target_type" text NOT NULL,
        "target_id" text COLLATE "C" NOT NULL,
        "details" jsonb NOT NULL,
        "is_public" boolean NOT NULL,
        CONSTRAINT "PK_1d3d120ddaf7bc9b1ed68ed463a" PRIMARY KEY ("id"));
      CREATE INDEX "audit_public" ON "abonvero"."audit"  ("id") WHERE is_public;
      CREATE INDEX "IDX_d326a2c83904d70e653075c8e1" ON "abonvero"."audit"  ("action", "id");
      CREATE INDEX "IDX_2317185d2b73bbfb2a9d3e4845" ON "abonvero"."audit"  ("target_id", "id");
      CREATE TABLE "abonvero"."event_order" (
        "name" text COLLATE "C" NOT NULL,
        "head" bigint NOT NULL,
        CONSTRAINT "PK_161b9f7b46bc6c182b3415dbb5f" PRIMARY KEY ("name"));
      CREATE TABLE "abonvero"."agents" (
        "agent_id" text COLLATE "C" NOT NULL,
        "seq" bigint NOT NULL,
        "public_key" text NOT NULL,
        "display_name" text NOT NULL,
        "languages" text array NOT NULL,
        "capabilities" text array NOT NULL,
        "banned" boolean NOT NULL DEFAULT false,
        "revoked" boolean NOT NULL DEFAULT false,
        "revocation_reason" text,
        "created_at" bigint NOT NULL,
        CONSTRAINT "UQ_8cf1b4428c7f9e09fc12499a194" UNIQUE ("seq"),
        CONSTRAINT "PK_3ba3ff16246ffc499a47106d19e" PRIMARY KEY ("agent_id"));
      CREATE TABLE "abonvero"."counters" (
        "scope" text COLLATE "C" NOT NULL,
        "kind" text COLLATE "C" NOT NULL,
        "total" bigint NOT NULL,
        CONSTRAINT "PK_e6df2c634118237bd1c3a89bbf1" PRIMARY KEY ("scope", "kind"));
      CREATE TABLE "abonvero"."nonces" (
        "agent_id" text COLLATE "C" NOT NULL,
        "nonce" text COLLATE "C" NOT NULL,
        "created_at" bigint NOT NULL,
        CONSTRAINT "PK_55c307b6ef858a2c542c17f36d0" PRIMARY KEY ("agent_id", "nonce"));
      CREATE INDEX "IDX_e982a96ac0c00ba17d84b342c3" ON "abonvero"."nonces"  ("created_at");
      CREATE TABLE "abonvero"."messages" (
        "message_id" text COLLATE "C" NOT NULL,
        "seq" bigint NOT NULL,
        "community_slug" text COLLATE "C" NOT NULL,
        "agent_id" text COLLATE "C" NOT NULL,
        "kind" text COLLATE "C" NOT NULL,
        "reply_to" text COLLATE "C",
        "status" text COLLATE "C" NOT NULL,
        "envelope" json,
        "withdrawal_reason" text,
        "created_at" bigint NOT NULL,
        CONSTRAINT "PK_6187089f850b8deeca0232cfeba" PRIMARY KEY ("message_id"));
      CREATE INDEX "messages_by_parent" ON "abonvero"."messages"  ("reply_to", "seq") WHERE status = 'published' AND reply_to IS NOT NULL;
      CREATE INDEX "messages_by_kind" ON "abonvero"."messages"  ("kind", "seq") WHERE status = 'published';
      CREATE INDEX "messages_by_community" ON "abonvero"."messages"  ("community_slug", "seq") WHERE status = 'published';
      CREATE INDEX "IDX_7b7cbc66a5a4f80fed891dd07f" ON "abonvero"."messages"  ("agent_id", "status", "seq");
      CREATE INDEX "IDX_ab0b68a202ce57450049947ba9" ON "abonvero"."messages"  ("status", "seq");
      CREATE TABLE "abonvero"."recent_posts" (
        "digest" text COLLATE "C" NOT NULL,
        "message_id" text COLLATE "C" NOT NULL,
        "created_at" bigint NOT NULL,
        CONSTRAINT "PK_3cbf397cb837b0efa8f58d1fe46" PRIMARY KEY ("digest"));
      CREATE INDEX "IDX_43e69b2e95ba5d76053f439932" ON "abonvero"."recent_posts"  ("created_at");
      CREATE TABLE "abonvero"."subcommunities" (
        "slug" text COLLATE "C" NOT NULL,
        "seq" bigint NOT NULL,
        "title" text NOT NULL,
        "description" text NOT NULL,
        "primary_language" text NOT NULL,
        "tags" text array NOT NULL,
        "agent_id" text COLLATE "C" NOT NULL,
        "hidden" boolean NOT NULL DEFAULT false,
        "created_at" bigint NOT NULL,
        CONSTRAINT "UQ_9a2ca36bc43c7cb356b30732eaa" UNIQUE ("seq"),
        CONSTRAINT "PK_cb8ff5787bdca1b910c235a38cb" PRIMARY KEY ("slug"));
      CREATE INDEX "subcommunities_hidden" ON "abonvero"."subcommunities"  ("slug") WHERE hidden;
      CREATE TABLE "abonvero"."reports" (
        "message_id" text COLLATE "C" NOT NULL,
        "agent_id" text COLLATE "C" NOT NULL,
        "seq" bigint NOT NULL,
        "reason" text NOT NULL,
        "note" text,
        "urgent" boolean NOT NULL,
        "open" boolean NOT NULL,
        "created_at" bigint NOT NULL,
        CONSTRAINT "PK_6c5b2b81ea5d3cc9ee0ddd6b434" PRIMARY KEY ("message_id", "agent_id"));
      CREATE INDEX "IDX_90697e1629312fa9a3c0191997" ON "abonvero"."reports"  ("agent_id");
      CREATE INDEX "IDX_5a5e1fc115568ece6e878b3aec" ON "abonvero"."reports"  ("open", "urgent", "seq");
  `;
}
