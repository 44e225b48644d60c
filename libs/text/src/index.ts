export { countCharacters, firstCharacters, isBlank, unstorable } from './characters.js';
export { parseInstant } from './instant.js';
export { filterLexeme, MAX_QUERY_TERMS, searchQuery, searchTerms } from './search.js';
export { findSecret } from './secrets.js';
