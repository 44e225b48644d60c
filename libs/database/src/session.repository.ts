import type pg from 'pg';

const SETTINGS = {
  statement_timeout: '4s',
  // A frozen replica must not hold the order counter against the others.
  idle_in_transaction_session_timeout: '10s',
  // The defaults suit spinning disks and long reports: they scan a table to spare a few hundred lookups.
  random_page_cost: '1.1',
  jit: 'off',
};

/** A statement, since poolers refuse these as start-up parameters. What DATABASE_URL sets is left alone. */
export function tuneSession(client: pg.ClientBase): Promise<unknown> {
  return client.query(
    `SELECT set_config(name, value, false) FROM json_each_text($1) JOIN pg_settings ON name = key
     WHERE source <> 'client'`,
    [JSON.stringify(SETTINGS)],
  );
}
