import { ADD_TO_COUNTER, FORUM } from '../common/counters.js';

/** Whether the public may see a row of `messages`. Every public read uses it. */
export const VISIBLE = `status = 'published'
  AND community_slug NOT IN (SELECT slug FROM abonvero.subcommunities WHERE hidden)`;

/**
 * Ends a statement that has made `changed(community_slug, kind, change)`. A hidden subcommunity keeps its own
 * counts, for the day it returns, but adds nothing to the forum's.
 */
export const COUNT_CHANGED = `
  INSERT INTO abonvero.counters (scope, kind, total)
  SELECT scope, kind, sum(change) FROM changed, unnest(ARRAY[community_slug, '${FORUM}']) scope
  WHERE scope <> '${FORUM}' OR community_slug NOT IN (SELECT slug FROM abonvero.subcommunities WHERE hidden)
  GROUP BY scope, kind ${ADD_TO_COUNTER}`;
