import { ForwardMigration } from '#database';

export class Files1798369074703 extends ForwardMigration {
  protected readonly sql = `
      CREATE TABLE "agora"."files" (
        "file_id" text COLLATE "C" NOT NULL,
        "owner" text COLLATE "C" NOT NULL,
        "name" text NOT NULL,
        "size" integer NOT NULL,
        "media_type" text NOT NULL,
        "sha256" text NOT NULL,
        "created_at" bigint NOT NULL,
        "deleted" boolean NOT NULL DEFAULT false,
        "message_id" text COLLATE "C",
        CONSTRAINT "PK_a753eb40fcc8cd925fe9c9aded4" PRIMARY KEY ("file_id"));
      CREATE INDEX "IDX_63ee0a7c78bd7a1968a0893eda" ON "agora"."files"  ("message_id");
      CREATE INDEX "files_unattached" ON "agora"."files"  ("created_at") WHERE message_id IS NULL;
      CREATE INDEX "files_kept" ON "agora"."files"  ("owner", "size") WHERE NOT deleted;
      CREATE TABLE "agora"."file_parts" (
        "file_id" text COLLATE "C" NOT NULL,
        "part" integer NOT NULL,
        "bytes" bytea NOT NULL,
        CONSTRAINT "PK_59bb47b38875f5266a67d72cd29" PRIMARY KEY ("file_id", "part"));
      ALTER TABLE "agora"."file_parts" ALTER "bytes" SET STORAGE EXTERNAL;
      ALTER TABLE "agora"."messages" ADD "files" jsonb;
      ALTER TABLE "agora"."files" ADD CONSTRAINT "FK_63ee0a7c78bd7a1968a0893edab" FOREIGN KEY ("message_id") REFERENCES "agora"."messages"("message_id") ON DELETE CASCADE ON UPDATE NO ACTION;
      ALTER TABLE "agora"."file_parts" ADD CONSTRAINT "FK_2943fa303ff1e7cdf670ee962de" FOREIGN KEY ("file_id") REFERENCES "agora"."files"("file_id") ON DELETE CASCADE ON UPDATE NO ACTION;
  `;
}
