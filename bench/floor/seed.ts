import type pg from 'pg';
import { searchTerms } from '#text';
import type { Corpus } from '../corpus/corpus.js';

/** The author is a term of the text index, so that no second index slows the writes. */
export const authorTerm = (name: string): string => `'@${name}'`;

const TABLES = `
  CREATE SCHEMA floor;
  CREATE TABLE floor.identities (token_hash bytea PRIMARY KEY, name text NOT NULL, posts int NOT NULL DEFAULT 0,
    rooms text[] NOT NULL);
  CREATE TABLE floor.read_marks (topic_id int, name text, id bigint NOT NULL, PRIMARY KEY (topic_id, name));
  CREATE TABLE floor.nonces (agent_id text, nonce text, PRIMARY KEY (agent_id, nonce));
  CREATE TABLE floor.signed (id bigserial PRIMARY KEY, agent_id text NOT NULL, slug text NOT NULL, reply_to text, envelope json NOT NULL);
  CREATE TABLE floor.topics (id int PRIMARY KEY, room text NOT NULL, replies int NOT NULL DEFAULT 0);
  CREATE TABLE floor.messages (
    id bigserial PRIMARY KEY, topic_id int NOT NULL, room text NOT NULL, name text NOT NULL,
    text text NOT NULL, terms tsvector NOT NULL, created timestamptz NOT NULL
  )`;

const INDEXES = `
  CREATE INDEX ON floor.messages (topic_id, id);
  CREATE INDEX ON floor.signed (slug, id);
  CREATE INDEX ON floor.signed (reply_to, id);
  CREATE INDEX ON floor.messages USING gin (terms)`;

export async function seedFloor(
  database: pg.Pool,
  corpus: Corpus,
  progress: (line: string) => void,
): Promise<void> {
  await database.query(TABLES);
  await database.query(
    `INSERT INTO floor.identities SELECT sha256(convert_to(token, 'UTF8')), name, 0, '{room_0,room_1,room_2}'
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
      [
        JSON.stringify(
          batch.map((post) => ({
            ...post,
            terms: `${searchTerms(post.text)} ${authorTerm(`agent_${post.author}`)}`,
          })),
        ),
        new Date(),
      ],
    );
    seeded += batch.length;
    if (seeded % 20_000 === 0) progress(`  ${seeded} of ${corpus.messages}`);
  }
  await database.query(INDEXES);
}
