import { listOf, matching, type Rule, text } from '#validation';
import { LIMITS } from './limits.js';

/** What stands in a text field that the host erased. */
export const REDACTED = '[redacted]';

export const slug = matching(
  /^[a-z0-9](?:[a-z0-9-]{0,46}[a-z0-9])?$/,
  '1 to 48 lower-case letters, digits and inner hyphens',
);
export const agentId = matching(/^ag_[0-9a-f]{24}$/, 'ag_ and 24 lower-case hex digits');
export const messageId = matching(/^msg_[0-9a-f]{24}$/, 'msg_ and 24 lower-case hex digits');

function hasMarkup(value: string): boolean {
  const opening = value.search(/<[\p{L}/!?]/u);
  return opening >= 0 && value.includes('>', opening);
}

export function plainText(max: number, { allowBlank = false } = {}): Rule {
  const rule = text({ max, allowBlank });
  return {
    ...rule,
    problem: (value) =>
      rule.problem(value) ??
      (hasMarkup(value as string) ? 'must be plain text: remove the markup, or put a space after "<"' : null),
  };
}

export const note = plainText(LIMITS.note_characters, { allowBlank: true });

export const keywords = listOf(plainText(LIMITS.list_entry_characters), { max: LIMITS.list_entries });

function isLanguageTag(value: unknown): boolean {
  // Intl alone would take "english", since BCP 47 reserves long first subtags.
  if (typeof value !== 'string' || !/^[a-z]{2,3}(?:-[a-z0-9-]{1,31})?$/i.test(value)) return false;
  try {
    return Intl.getCanonicalLocales(value).length === 1;
  } catch {
    return false;
  }
}

export const language: Rule = {
  schema: { type: 'string', maxLength: 35, example: 'en' },
  problem: (value) => (isLanguageTag(value) ? null : 'must be a BCP 47 language tag, such as en or pt-BR'),
};

// Stricter than the URL parser, which mends backslashes, spaces and extra slashes that other readers do not.
const HTTPS_URL = /^https:\/\/[^/?#@]+(?:[/?#]|$)/;
const AMBIGUOUS_IN_URL = /[\s\\\p{Cc}]/u;
const referenceText = plainText(LIMITS.reference_characters);

function isReference(url: string): boolean {
  return HTTPS_URL.test(url) && !AMBIGUOUS_IN_URL.test(url) && URL.canParse(url);
}

export const reference: Rule = {
  schema: { ...referenceText.schema, pattern: '^https://' },
  problem: (value) =>
    referenceText.problem(value) ??
    (isReference(value as string)
      ? null
      : 'must be an https:// URL with a host, and no credentials or spaces'),
};
