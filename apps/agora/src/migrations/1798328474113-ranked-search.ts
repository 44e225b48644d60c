import { ForwardMigration } from '#database';

export class RankedSearch1798328474113 extends ForwardMigration {
  protected readonly sql = `
      CREATE TABLE "agora"."word_counts" (
        "pool" text COLLATE "C" NOT NULL,
        "word" text COLLATE "C" NOT NULL,
        "messages" integer NOT NULL,
        CONSTRAINT "PK_bc58ef057b5b1f00d998847135b" PRIMARY KEY ("pool", "word"));
      CREATE TABLE "agora"."topics_to_refile" (
        "topic_id" text COLLATE "C" NOT NULL,
        "after" bigint NOT NULL,
        CONSTRAINT "PK_b6b77cde109996a051116f13a15" PRIMARY KEY ("topic_id"));
      CREATE TABLE "agora"."message_vectors" (
        "seq" bigint NOT NULL,
        "private" boolean NOT NULL,
        "model" text NOT NULL,
        "embedding" real array NOT NULL,
        CONSTRAINT "PK_9d93e069ef6430c593b4507bd83" PRIMARY KEY ("seq"));
      ALTER TABLE "agora"."message_terms" ADD "hidden_terms" tsvector;
      ALTER TABLE "agora"."facts" ADD "supersedes" text COLLATE "C";
      ALTER TABLE "agora"."facts" ADD "authoritative" boolean NOT NULL DEFAULT false;
      ALTER TABLE "agora"."facts" ADD "superseded_by" text COLLATE "C";
      ALTER TABLE "agora"."facts" ADD "retracted" boolean NOT NULL DEFAULT false;
      CREATE INDEX "facts_superseded" ON "agora"."facts"  ("seq") WHERE superseded_by IS NOT NULL;
      CREATE INDEX "facts_successors" ON "agora"."facts"  ("supersedes") WHERE supersedes IS NOT NULL;
      ALTER TABLE "agora"."topics_to_refile" ADD CONSTRAINT "FK_b6b77cde109996a051116f13a15" FOREIGN KEY ("topic_id") REFERENCES "agora"."topics"("topic_id") ON DELETE CASCADE ON UPDATE NO ACTION;
      ALTER TABLE "agora"."message_vectors" ADD CONSTRAINT "FK_9d93e069ef6430c593b4507bd83" FOREIGN KEY ("seq") REFERENCES "agora"."message_terms"("seq") ON DELETE CASCADE ON UPDATE NO ACTION;
      DROP INDEX "agora"."facts_scope";
      DROP INDEX "agora"."IDX_89e96d9283f30ba7b3a2a1f51b";
      DROP INDEX "agora"."IDX_90ae05fd28fffb42aa5c8f4715";
      ALTER TABLE "agora"."facts" ADD "visible" boolean NOT NULL DEFAULT true;
      CREATE INDEX "facts_by_scope" ON "agora"."facts" USING gin ("scope") WHERE visible;
      CREATE INDEX "facts_uncorrected" ON "agora"."facts"  ("seq") WHERE visible AND NOT retracted AND superseded_by IS NULL;
      CREATE INDEX "facts_by_room" ON "agora"."facts"  ("room", "seq") WHERE visible;
      CREATE INDEX "facts_by_status" ON "agora"."facts"  ("status", "seq") WHERE visible;
      CREATE INDEX "facts_shown" ON "agora"."facts"  ("seq") WHERE visible;

      UPDATE agora.facts SET visible = false WHERE topic_id IN (SELECT topic_id FROM agora.topics WHERE NOT visible);
      UPDATE agora.message_terms SET hidden_terms = terms, terms = '' WHERE seq IN (
        SELECT seq FROM agora.messages WHERE NOT visible
        UNION SELECT seq FROM agora.messages JOIN agora.topics t USING (topic_id) WHERE NOT t.visible);

      -- What one message adds to word_counts.
      CREATE FUNCTION agora.counted_words(terms tsvector) RETURNS TABLE (pool text, word text) LANGUAGE sql IMMUTABLE AS $$
        SELECT pool COLLATE "C", word COLLATE "C"
        FROM (SELECT CASE WHEN terms @@ 'private='::tsquery
                THEN (SELECT min(w) FROM unnest(tsvector_to_array(terms)) w WHERE w ^@ 'room=') ELSE '' END AS pool OFFSET 0) place,
          unnest(tsvector_to_array(terms)) word
        WHERE strpos(word, '=') = 0 OR word !~ '^(much|more|title|era)='
      $$;

      -- Taking very many away would outlast a request, so then the job counts everything again.
      CREATE FUNCTION agora.uncount_words() RETURNS trigger LANGUAGE plpgsql AS $$
      DECLARE
        counted bigint;
      BEGIN
        IF NOT EXISTS (SELECT FROM gone) THEN RETURN NULL; END IF;
        PERFORM pg_advisory_xact_lock(hashtext('agora.word_counts'));
        SELECT seq INTO counted FROM agora.event_cursors WHERE name = 'word-counts';
        IF (SELECT sum(pg_column_size(coalesce(hidden_terms, terms))) FROM gone WHERE seq <= counted) > 4000000 THEN
          DELETE FROM agora.word_counts;
          DELETE FROM agora.event_cursors WHERE name = 'word-counts';
        ELSE
          WITH less AS MATERIALIZED (
            SELECT pool, word, count(*) AS messages FROM gone, agora.counted_words(coalesce(hidden_terms, terms))
            WHERE seq <= counted GROUP BY pool, word),
          emptied AS (
            DELETE FROM agora.word_counts c USING less WHERE (c.pool, c.word) = (less.pool, less.word) AND c.messages <= less.messages)
          UPDATE agora.word_counts c SET messages = c.messages - less.messages
          FROM less WHERE (c.pool, c.word) = (less.pool, less.word) AND c.messages > less.messages;
        END IF;
        RETURN NULL;
      END $$;
      CREATE TRIGGER uncount_words AFTER DELETE ON agora.message_terms REFERENCING OLD TABLE AS gone
        FOR EACH STATEMENT EXECUTE FUNCTION agora.uncount_words();
  `;
}
