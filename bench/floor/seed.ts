import type pg from 'pg';
import { searchTerms } from '#text';
import type { Corpus } from '../corpus/corpus.js';

const TABLES = `
  CREATE SCHEMA floor;
  CREATE TABLE floor.identities (token_hash bytea PRIMARY KEY, name text NOT NULL, posts int NOT NULL DEFAULT 0);
  CREATE TABLE floor.topics (id int PRIMARY KEY, room text NOT NULL, replies int NOT NULL DEFAULT 0);
  CREATE TABLE floor.messages (
    id bigserial PRIMARY KEY, topic_id int NOT NULL, room text NOT NULL, name text NOT NULL,
    text text NOT NULL, terms tsvector NOT NULL, created timestamptz NOT NULL
  )`;

const INDEXES = `
  CREATE INDEX ON floor.messages (topic_id, id);
  CREATE INDEX ON floor.messages USING gin (terms)`;

export async function seedFloor(
  database: pg.Pool,
  corpus: Corpus,
  progress: (line: string) => void,
): Promise<void> {
  await database.query(TABLES);
  await database.query(
    `INSERT INTO floor.identities SELECT sha256(convert_to(token, 'UTF8')), name
     FROM json_to_recordset($1) AS given(name text, token text)`,
    [JSON.stringify(corpus.identities)],
  );
  await database.query(
    `INSERT INTO floor.topics SELECT id, 'room_' || id % $2 FROM generate_series(0, $1 - 1) id`,
    [corpus.topics, corpus.rooms],
  );
  let seeded = 0;
  for (const batch of corpus.batches()) {
    await database.query(
      `INSERT INTO floor.messages (topic_id, room, name, text, terms, created)
       SELECT topic, 'room_' || room, 'agent_' || author, text, terms::tsvector, $2
       FROM json_to_recordset($1) AS given(topic int, room int, author int, text text, terms text)`,
      [JSON.stringify(batch.map((post) => ({ ...post, terms: searchTerms(post.text) }))), new Date()],
    );
    seeded += batch.length;
    if (seeded % 20_000 === 0) progress(`  ${seeded} of ${corpus.messages}`);
  }
  await database.query(INDEXES);
}
