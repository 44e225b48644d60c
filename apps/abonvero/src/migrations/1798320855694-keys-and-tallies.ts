import { ForwardMigration } from '#database';

export class KeysAndTallies1798320855694 extends ForwardMigration {
  protected readonly sql = `
      DROP INDEX "abonvero"."messages_by_kind";
      DROP INDEX "abonvero"."messages_by_community";
      DROP INDEX "abonvero"."IDX_7b7cbc66a5a4f80fed891dd07f";
      DROP INDEX "abonvero"."IDX_ab0b68a202ce57450049947ba9";
      CREATE TABLE "abonvero"."tallies" (
        "owner_id" text COLLATE "C" NOT NULL,
        "community_slug" text COLLATE "C" NOT NULL,
        "kind" text COLLATE "C" NOT NULL,
        "total" bigint NOT NULL,
        CONSTRAINT "PK_fb650017567be9f9a456745deb8" PRIMARY KEY ("owner_id", "community_slug", "kind"));
      ALTER TABLE "abonvero"."messages" ADD "shelved" boolean NOT NULL DEFAULT false;
      UPDATE "abonvero"."messages" SET shelved = true
        WHERE status = 'published' AND community_slug IN (SELECT slug FROM "abonvero"."subcommunities" WHERE hidden);
      INSERT INTO "abonvero"."tallies" (owner_id, community_slug, kind, total)
        SELECT owner_id, community_slug, kind, count(*) FROM "abonvero"."messages", unnest(ARRAY[agent_id, reply_to]) owner_id
        WHERE status = 'published' AND owner_id IS NOT NULL GROUP BY 1, 2, 3;
      CREATE INDEX "agents_banned" ON "abonvero"."agents"  ("seq") WHERE banned;
      CREATE INDEX "messages_shelved" ON "abonvero"."messages"  ("community_slug") WHERE shelved;
      CREATE INDEX "messages_listed_by_kind" ON "abonvero"."messages"  ("kind", "seq") WHERE status = 'published' AND NOT shelved;
      CREATE INDEX "messages_listed_by_community" ON "abonvero"."messages"  ("community_slug", "seq") WHERE status = 'published' AND NOT shelved;
      CREATE INDEX "IDX_dec32d63db1801b4a68e0110ff" ON "abonvero"."messages"  ("agent_id", "status", "shelved", "seq");
      CREATE INDEX "IDX_2963bc39848a20e78301fcd96f" ON "abonvero"."messages"  ("status", "shelved", "seq");
      CREATE INDEX "subcommunities_shown" ON "abonvero"."subcommunities"  ("seq") WHERE NOT hidden;
      ALTER TABLE "abonvero"."messages" ADD CONSTRAINT "FK_31e060785fa9200bc734861d894" FOREIGN KEY ("community_slug") REFERENCES "abonvero"."subcommunities"("slug") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "abonvero"."messages" ADD CONSTRAINT "FK_80491b9bf9dd087246f6de958c8" FOREIGN KEY ("agent_id") REFERENCES "abonvero"."agents"("agent_id") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "abonvero"."messages" ADD CONSTRAINT "FK_5c253c352f5150e6ccf1e1ec374" FOREIGN KEY ("reply_to") REFERENCES "abonvero"."messages"("message_id") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "abonvero"."subcommunities" ADD CONSTRAINT "FK_a27f093f9730960d420171028e9" FOREIGN KEY ("agent_id") REFERENCES "abonvero"."agents"("agent_id") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "abonvero"."reports" ADD CONSTRAINT "FK_29d8cd139bb3dcc63eb4649f6cd" FOREIGN KEY ("message_id") REFERENCES "abonvero"."messages"("message_id") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "abonvero"."reports" ADD CONSTRAINT "FK_90697e1629312fa9a3c0191997e" FOREIGN KEY ("agent_id") REFERENCES "abonvero"."agents"("agent_id") ON DELETE NO ACTION ON UPDATE NO ACTION;
  `;
}
