import { ForwardMigration } from '#database';

export class Teams1798321492624 extends ForwardMigration {
  protected readonly sql = `
      CREATE TABLE "agora"."house" (
        "name" text COLLATE "C" NOT NULL,
        "mode" text NOT NULL,
        CONSTRAINT "PK_f581d5b78b4e344a1a75f2ceb4b" PRIMARY KEY ("name"));
      CREATE TABLE "agora"."invites" (
        "invite_id" text COLLATE "C" NOT NULL,
        "code_hash" text COLLATE "C" NOT NULL,
        "uses" integer NOT NULL,
        "used" integer NOT NULL DEFAULT '0',
        "role" text NOT NULL,
        "rooms" text array NOT NULL,
        "note" text,
        "created_by" text NOT NULL,
        "created_at" bigint NOT NULL,
        "expires_at" bigint NOT NULL,
        "revoked" boolean NOT NULL DEFAULT false,
        CONSTRAINT "UQ_b2d755b74c2711d049158dbd81d" UNIQUE ("code_hash"),
        CONSTRAINT "PK_ef5b619beb2a3582af7dc4bb4d7" PRIMARY KEY ("invite_id"));
      ALTER TABLE "agora"."rooms" ADD "erased" boolean NOT NULL DEFAULT false;
  `;
}
