export { countCharacters, firstCharacters, isBlank, unstorable } from './characters.js';
export { parseInstant } from './instant.js';
export { completedStems, parseQuestion, type Question, type Term } from './question.js';
export {
  filterLexeme,
  inTitle,
  LENGTH_LEXEME,
  MAX_QUERY_TERMS,
  positionsIn,
  prominent,
  quote,
  searchLexemes,
  searchQuery,
  searchTerms,
  unquote,
} from './search.js';
export { findSecret } from './secrets.js';
export { SNIPPET_LENGTH, snippetOf } from './snippet.js';
export { STOP_LEXEMES } from './stop-words.js';
