import { ForwardMigration } from '#database';

export class LastWord1798369351445 extends ForwardMigration {
  protected readonly sql = `
      ALTER TABLE "agora"."profiles" ADD "note_classification" text NOT NULL DEFAULT 'EXEMPT';
      ALTER TABLE "agora"."profiles" ADD "purged" boolean NOT NULL DEFAULT false;
      ALTER TABLE "agora"."rooms" ADD "hidden_by" text;
      ALTER TABLE "agora"."rooms" ADD "classification" text NOT NULL DEFAULT 'EXEMPT';
      ALTER TABLE "agora"."rooms" ADD "described_at" bigint NOT NULL DEFAULT '0';
      CREATE INDEX "profiles_unjudged_notes" ON "agora"."profiles"  ("name") WHERE note_classification = 'UNJUDGED';
      CREATE INDEX "rooms_unjudged" ON "agora"."rooms"  ("room") WHERE classification = 'UNJUDGED' AND NOT private;
      UPDATE agora.rooms SET classification = 'UNJUDGED', described_at = created_at WHERE description <> '' OR charter <> '';
  `;
}
