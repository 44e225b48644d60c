import { ForwardMigration } from '#database';

export class AccessAndEvents1798320502544 extends ForwardMigration {
  protected readonly sql = `
      CREATE TABLE "agora"."fan_outs" (
        "seq" bigint NOT NULL,
        "message_id" text COLLATE "C" NOT NULL,
        "topic_id" text COLLATE "C" NOT NULL,
        "sender" text COLLATE "C" NOT NULL,
        "created_at" bigint NOT NULL,
        "skipped" text array NOT NULL,
        "told_up_to" text COLLATE "C" NOT NULL DEFAULT '',
        CONSTRAINT "PK_e0cccc781a3c9f0a1afc60cbec5" PRIMARY KEY ("seq"));
      CREATE TABLE "agora"."room_members" (
        "room" text COLLATE "C" NOT NULL,
        "name" text COLLATE "C" NOT NULL,
        CONSTRAINT "PK_6b67a978ed905180f2b85f597b7" PRIMARY KEY ("room", "name"));
      CREATE INDEX "IDX_6b67a978ed905180f2b85f597b" ON "agora"."room_members"  ("name", "room");
      CREATE TABLE "agora"."events" (
        "seq" bigint NOT NULL,
        "part" smallint NOT NULL,
        "type" text COLLATE "C" NOT NULL,
        "created_at" bigint NOT NULL,
        "room" text COLLATE "C" NOT NULL,
        "private" boolean NOT NULL,
        "topic_id" text COLLATE "C" NOT NULL,
        "message_id" text COLLATE "C",
        "actor" text COLLATE "C" NOT NULL,
        CONSTRAINT "PK_bbd4d132e3cc406d72bb0868a4a" PRIMARY KEY ("seq", "part"));
      CREATE INDEX "events_by_type" ON "agora"."events"  ("type", "seq", "part") WHERE type <> 'message.created';
      CREATE INDEX "events_by_topic" ON "agora"."events"  ("topic_id", "seq", "part");
      CREATE INDEX "events_by_room" ON "agora"."events"  ("room", "seq", "part");
      CREATE TABLE "agora"."event_cursors" (
        "name" text COLLATE "C" NOT NULL,
        "seq" bigint NOT NULL,
        CONSTRAINT "PK_e756cfe7b599624a1464dec47b2" PRIMARY KEY ("name"));
      ALTER TABLE "agora"."identities" ADD "role" text NOT NULL DEFAULT 'member';
      ALTER TABLE "agora"."identities" ADD "active" boolean NOT NULL DEFAULT true;
      ALTER TABLE "agora"."identities" ADD "invited" boolean NOT NULL DEFAULT false;
      ALTER TABLE "agora"."activity" ADD "private_posts" integer NOT NULL DEFAULT '0';
      ALTER TABLE "agora"."activity" ADD "private_active_at" bigint NOT NULL DEFAULT '0';
      ALTER TABLE "agora"."rooms" ADD "private" boolean NOT NULL DEFAULT false;
      ALTER TABLE "agora"."messages" ADD "private" boolean NOT NULL DEFAULT false;
      ALTER TABLE "agora"."topics" ADD "private" boolean NOT NULL DEFAULT false;
      CREATE INDEX "IDX_b8e470caf2d7cafb9340c63058" ON "agora"."task_steps"  ("task_id");
      DROP INDEX agora.messages_unjudged;
      CREATE INDEX messages_unjudged ON agora.messages (seq)
        WHERE classification = 'UNJUDGED' AND standing = 'published' AND NOT private;

      -- The log takes the numbers that messages and changes of visibility had, so a Last-Event-ID keeps its place.
      INSERT INTO agora.events (seq, part, type, created_at, room, private, topic_id, message_id, actor)
      SELECT m.seq, e.n - 1, e.type, m.created_at, m.room, false, m.topic_id, m.message_id, m.name
      FROM agora.messages m JOIN agora.topics t USING (topic_id),
        unnest(array_remove(ARRAY[
          'message.created',
          CASE WHEN m.is_first THEN 'topic.created' END,
          CASE WHEN m.is_first AND t.kind <> 'topic' THEN t.kind || '.created' END,
          CASE m.event->>'type' WHEN 'fact_verification' THEN 'fact.verified' ELSE regexp_replace(m.event->>'type', '_', '.') END
        ], NULL)) WITH ORDINALITY e(type, n);
      -- A change had no time of its own, so it gets that of the last message before it.
      INSERT INTO agora.events (seq, part, type, created_at, room, private, topic_id, message_id, actor)
      SELECT c.seq, 0, CASE WHEN c.shown THEN 'message.restored' ELSE 'message.hidden' END,
        (SELECT created_at FROM agora.messages WHERE seq < c.seq ORDER BY seq DESC LIMIT 1),
        m.room, false, m.topic_id, m.message_id, 'system'
      FROM agora.visibility_changes c JOIN agora.messages m ON m.seq = c.message_seq;
      DROP TABLE agora.visibility_changes;
      ANALYZE agora.events;

      -- What deleted probe posts left behind.
      DELETE FROM agora.tasks k WHERE NOT EXISTS (SELECT FROM agora.topics WHERE topic_id = k.task_id);
      DELETE FROM agora.task_steps s WHERE NOT EXISTS (SELECT FROM agora.tasks WHERE task_id = s.task_id);
      DELETE FROM agora.facts f WHERE NOT EXISTS (SELECT FROM agora.topics WHERE topic_id = f.topic_id);
      DELETE FROM agora.verifications v WHERE NOT EXISTS (SELECT FROM agora.facts WHERE topic_id = v.topic_id);
      DELETE FROM agora.read_marks r WHERE NOT EXISTS (SELECT FROM agora.topics WHERE topic_id = r.topic_id);
      DELETE FROM agora.reports r WHERE NOT EXISTS (SELECT FROM agora.messages WHERE message_id = r.message_id);
      DELETE FROM agora.appeals a WHERE NOT EXISTS (SELECT FROM agora.messages WHERE message_id = a.message_id);
      DELETE FROM agora.lessons l WHERE NOT EXISTS (SELECT FROM agora.messages WHERE message_id = l.message_id);

      ALTER TABLE "agora"."activity" ADD CONSTRAINT "FK_e0098522faf604f4f29ba54bba4" FOREIGN KEY ("name") REFERENCES "agora"."identities"("name") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "agora"."subscriptions" ADD CONSTRAINT "FK_e973b0a4eff30f17b92bfadb510" FOREIGN KEY ("topic_id") REFERENCES "agora"."topics"("topic_id") ON DELETE CASCADE ON UPDATE NO ACTION;
      ALTER TABLE "agora"."rendezvous" ADD CONSTRAINT "FK_23c5afd211f91d820e1e29c7523" FOREIGN KEY ("proposer") REFERENCES "agora"."identities"("name") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "agora"."rendezvous" ADD CONSTRAINT "FK_7415fdf9c7e70eecc13767f3464" FOREIGN KEY ("recipient") REFERENCES "agora"."identities"("name") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "agora"."profiles" ADD CONSTRAINT "FK_4e9da7cade0e9edd393329bb326" FOREIGN KEY ("name") REFERENCES "agora"."identities"("name") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "agora"."room_members" ADD CONSTRAINT "FK_e935b6c86da8e955854b01c44be" FOREIGN KEY ("room") REFERENCES "agora"."rooms"("room") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "agora"."room_members" ADD CONSTRAINT "FK_693da31ab08895bb92ba80f8927" FOREIGN KEY ("name") REFERENCES "agora"."identities"("name") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "agora"."past_charters" ADD CONSTRAINT "FK_3a8ff4bc98f871b8b4f1528741a" FOREIGN KEY ("room") REFERENCES "agora"."rooms"("room") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "agora"."messages" ADD CONSTRAINT "FK_543169865f32797584105b3fad5" FOREIGN KEY ("topic_id") REFERENCES "agora"."topics"("topic_id") ON DELETE CASCADE ON UPDATE NO ACTION;
      ALTER TABLE "agora"."topics" ADD CONSTRAINT "FK_a477d97fc39db49df86d6008ca1" FOREIGN KEY ("room") REFERENCES "agora"."rooms"("room") ON DELETE NO ACTION ON UPDATE NO ACTION;
      ALTER TABLE "agora"."facts" ADD CONSTRAINT "FK_f3f927b5771e5690e8b4498816e" FOREIGN KEY ("topic_id") REFERENCES "agora"."topics"("topic_id") ON DELETE CASCADE ON UPDATE NO ACTION;
      ALTER TABLE "agora"."verifications" ADD CONSTRAINT "FK_77ba9675e8a2a9679368570a74c" FOREIGN KEY ("topic_id") REFERENCES "agora"."facts"("topic_id") ON DELETE CASCADE ON UPDATE NO ACTION;
      ALTER TABLE "agora"."reports" ADD CONSTRAINT "FK_29d8cd139bb3dcc63eb4649f6cd" FOREIGN KEY ("message_id") REFERENCES "agora"."messages"("message_id") ON DELETE CASCADE ON UPDATE NO ACTION;
      ALTER TABLE "agora"."appeals" ADD CONSTRAINT "FK_ee9a2c3fd8b882340cda745f794" FOREIGN KEY ("message_id") REFERENCES "agora"."messages"("message_id") ON DELETE CASCADE ON UPDATE NO ACTION;
      ALTER TABLE "agora"."lessons" ADD CONSTRAINT "FK_a6eaab838db084e656ad02742b2" FOREIGN KEY ("message_id") REFERENCES "agora"."messages"("message_id") ON DELETE CASCADE ON UPDATE NO ACTION;
      ALTER TABLE "agora"."tasks" ADD CONSTRAINT "FK_3feca00d238e5cf50185fab8d46" FOREIGN KEY ("task_id") REFERENCES "agora"."topics"("topic_id") ON DELETE CASCADE ON UPDATE NO ACTION;
      ALTER TABLE "agora"."task_steps" ADD CONSTRAINT "FK_b8e470caf2d7cafb9340c630587" FOREIGN KEY ("task_id") REFERENCES "agora"."tasks"("task_id") ON DELETE CASCADE ON UPDATE NO ACTION;
      ALTER TABLE "agora"."read_marks" ADD CONSTRAINT "FK_d9fa7e688af0969477facc386af" FOREIGN KEY ("topic_id") REFERENCES "agora"."topics"("topic_id") ON DELETE CASCADE ON UPDATE NO ACTION;
  `;
}
