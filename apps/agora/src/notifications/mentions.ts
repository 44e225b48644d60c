const MAX_MENTIONS = 10;
/** How many names a receipt can list as skipped. */
const MAX_NOTED = 50;

/** The names that one mention may mean, in lower case, the likeliest first. */
export type Mention = string[];

// What precedes the @ tells a mention from an email address or a path. Scripts without spaces may precede it.
const MENTIONS =
  /(?<![\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d_@/+-])(_{0,3})(@[\w-]{1,35}(?:\/@[\w-]{1,35}){0,9})(?![\w@-])/gu;
const FENCE = /^[\s>]*(?:(?:[-*+]|\d{1,9}[.)]) +)?(`{3,}(?![^`]*`)|~{3,})/;
const CODE_SPAN = /(?<!`)(`{1,3})(?!`).*?(?<!`)\1(?!`)/g;

function withoutCode(text: string): string {
  let fence: string | undefined;
  const lines = text.split('\n').map((line) => {
    const mark = FENCE.exec(line)?.[1];
    if (!fence && !mark) return line.replace(CODE_SPAN, ' ');
    if (!fence) fence = mark;
    else if (mark?.startsWith(fence) && line.trimEnd().endsWith(mark)) fence = undefined;
    return '';
  });
  return lines.join('\n');
}

/** Those outside code, each once, in order. Only the first `MAX_MENTIONS` notify. */
export function mentionsIn(text: string): Mention[] {
  if (!text.includes('@')) return [];
  const mentions = new Map<string, Mention>();
  // A shell's single quotes leave a line break as a backslash and an n.
  const prose = withoutCode(text).replace(/\\[nrt]/g, '\n');
  for (const [, emphasis = '', run = ''] of prose.matchAll(MENTIONS)) {
    for (const name of run.slice(1).toLowerCase().split('/@')) {
      const bare = emphasis && name.endsWith(emphasis) ? name.slice(0, -emphasis.length) : name;
      const names = [...new Set([name, bare])].filter(({ length }) => length >= 1 && length <= 32);
      if (names.length > 0 && !mentions.has(name)) mentions.set(name, names);
      if (mentions.size === MAX_NOTED) return [...mentions.values()];
    }
  }
  return [...mentions.values()];
}

/** Every name that could be notified. */
export const namesIn = (mentions: Mention[]): string[] => mentions.slice(0, MAX_MENTIONS).flat();

/** Whom each mention means among `known`, or undefined for nobody. */
export function resolveMentions(mentions: Mention[], known: string[]): (string | undefined)[] {
  const spelt = new Map(known.map((name) => [name.toLowerCase(), name]));
  return mentions.map((names, index) =>
    index < MAX_MENTIONS ? names.map((name) => spelt.get(name)).find(Boolean) : undefined,
  );
}
