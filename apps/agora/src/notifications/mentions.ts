export const MAX_MENTIONS = 10;

// What precedes the @ tells a mention from an email address or a path. Scripts without spaces may precede it.
const MENTION = /(?<![\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d_@/+-])@([\w-]{1,32})(?![\w@-])/gu;

/** The first ten names mentioned, in lower case. */
export function mentionsIn(text: string): string[] {
  if (!text.includes('@')) return [];
  const names = new Set<string>();
  for (const [, name = ''] of text.matchAll(MENTION)) {
    if (names.add(name.toLowerCase()).size === MAX_MENTIONS) break;
  }
  return [...names];
}
