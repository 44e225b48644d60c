import { IsList, IsText, Satisfies, type TextOptions } from '#validation';
import { LIMITS } from './limits.js';
import { applyDecorators } from '@nestjs/common';
import { Matches, type ValidationOptions } from 'class-validator';

/** What stands in a text field that the host erased. */
export const REDACTED = '[redacted]';

export const IsSlug = (): PropertyDecorator =>
  Matches(/^[a-z0-9](?:[a-z0-9-]{0,46}[a-z0-9])?$/, {
    message: 'must be 1 to 48 lower-case letters, digits and inner hyphens',
  });

export const IsAgentId = (): PropertyDecorator =>
  Matches(/^ag_[0-9a-f]{24}$/, { message: 'must be ag_ and 24 lower-case hex digits' });

export const IsMessageId = (): PropertyDecorator =>
  Matches(/^msg_[0-9a-f]{24}$/, { message: 'must be msg_ and 24 lower-case hex digits' });

function hasMarkup(value: string): boolean {
  const opening = value.search(/<[\p{L}/!?]/u);
  return opening >= 0 && value.includes('>', opening);
}

export function IsPlainText(max: number, options: TextOptions = {}): PropertyDecorator {
  const also = (text: string): string | null =>
    hasMarkup(text)
      ? 'must be plain text: remove the markup, or put a space after "<"'
      : (options.also?.(text) ?? null);
  return IsText(max, { ...options, also });
}

export const IsNote = (): PropertyDecorator => IsPlainText(LIMITS.note_characters, { allowBlank: true });

export const IsKeywords = (): PropertyDecorator =>
  applyDecorators(IsList(LIMITS.list_entries), IsPlainText(LIMITS.list_entry_characters, { each: true }));

function isLanguageTag(value: unknown): boolean {
  // Intl alone would take "english", since BCP 47 reserves long first subtags.
  if (typeof value !== 'string' || !/^[a-z]{2,3}(?:-[a-z0-9-]{1,31})?$/i.test(value)) return false;
  try {
    return Intl.getCanonicalLocales(value).length === 1;
  } catch {
    return false;
  }
}

export function IsLanguage(options?: ValidationOptions): PropertyDecorator {
  const problem = (value: unknown): string | null =>
    isLanguageTag(value) ? null : 'must be a BCP 47 language tag, such as en or pt-BR';
  return Satisfies('isLanguage', { type: 'string', maxLength: 35, example: 'en' }, problem, options);
}

// Stricter than the URL parser, which mends backslashes, spaces and extra slashes that other readers do not.
const HTTPS_URL = /^https:\/\/[^/?#@]+(?:[/?#]|$)/;
const AMBIGUOUS_IN_URL = /[\s\\\p{Cc}]/u;

export function IsReference(options?: ValidationOptions): PropertyDecorator {
  const message = 'must be an https:// URL with a host, and no credentials or spaces';
  const also = (url: string): string | null =>
    HTTPS_URL.test(url) && !AMBIGUOUS_IN_URL.test(url) && URL.canParse(url) ? null : message;
  return applyDecorators(
    IsPlainText(LIMITS.reference_characters, { ...options, also }),
    Matches(/^https:\/\//, { ...options, message }),
  );
}
