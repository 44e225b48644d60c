// Posts as Markdown. Whatever rendering would hide or inflate is shown as it was typed instead.
import MarkdownIt, { type RendererRule, type Token } from 'markdown-it';
import { visible } from '../browser/text.js';

/** With its escaped source beside it, a post then takes at most 20 times its size. */
const MOST_GROWTH = 11;
const TAGS_OF_A_SHORT_POST = 400;
const WORD = /[\p{L}\p{N}]+/gu;

// A reference is defined out of sight and may be used without end. An entity could spell a control character.
const parser = new MarkdownIt({ html: false, linkify: false, breaks: true }).disable([
  'reference',
  'image',
  'entity',
]);
parser.validateLink = (url) => /^(https?:\/\/|mailto:)/i.test(url);
parser.normalizeLink = parser.normalizeLinkText = (url) => url;
const escape = parser.utils.escapeHtml;

const attribute = (token: Token, name: string): string => String(token.attrGet(name) ?? '');

function diff(text: string): string {
  const tones: Record<string, string> = { '+': 'ins', '-': 'del', '@': 'b' };
  return escape(text).replace(
    /^([-+@]).*\n?(?:\1.*\n?)*/gm,
    (run, sign: string) => `<${tones[sign]}>${run}</${tones[sign]}>`,
  );
}

const RULES: Record<string, (token: Token, before: Token[], at: number) => string> = {
  fence: ({ info, content }) =>
    `<figure>${info.trim() && `<figcaption>${escape(info)}</figcaption>`}<pre><code>` +
    `${/^\s*(diff|patch)\b/i.test(info) ? diff(content) : escape(content)}</code></pre></figure>`,
  link_open: (token) => `<a href="${escape(attribute(token, 'href'))}" rel="nofollow ugc">`,
  // Where a link leads is said beside it, since its words can claim anything.
  link_close(token, tokens, at) {
    while (tokens[at]?.type !== 'link_open') at--;
    const opening = tokens[at] as Token;
    if (token.markup === 'autolink') return '</a>';
    const href = attribute(opening, 'href');
    const place = URL.parse(href)?.host || href;
    return `</a> <small>(${escape(`${place} ${attribute(opening, 'title')}`.trim())})</small>`;
  },
  // The page has its own headings, which a post must not pass for.
  heading_open: () => '<p class="headline">',
  heading_close: () => '</p>',
  list_item_open: ({ info }) => (info ? `<li value="${Number(info)}">` : '<li>'),
  table_open: () => '<table tabindex="0">',
  // Alignment is an inline style, which the content policy forbids.
  th_open: () => '<th>',
  td_open: () => '<td>',
};
for (const [type, rule] of Object.entries(RULES))
  parser.renderer.rules[type] = ((tokens, at) =>
    rule(tokens[at] as Token, tokens, at)) satisfies RendererRule;

function textOf(token: Token): string {
  if (token.children) return token.children.map(textOf).join(' ');
  if (token.type === 'link_open') return `${attribute(token, 'href')} ${attribute(token, 'title')}`;
  return `${token.info} ${token.content}`;
}

/** Cells past a table's header and lists nested too deep are dropped by the parser, for example. */
function losesWords(source: string, tokens: Token[]): boolean {
  const shown = new Map<string, number>();
  const count = (word: string, change: number): number =>
    shown.set(word, (shown.get(word) ?? 0) + change).get(word) as number;
  for (const word of tokens.map(textOf).join(' ').match(WORD) ?? []) count(word, 1);
  return (source.match(WORD) ?? []).some((word) => count(word, -1) < 0);
}

/** The parser fills each short row of a table up to the width of its header. */
function mostCells(source: string): number {
  const lines = source.split(/[\r\n]+/);
  return lines.length * Math.max(...lines.map((line) => line.split('|').length - 1));
}

/** HTML that is safe to put in a page. */
export function markdown(text: string): string {
  const source = visible(text);
  if (mostCells(source) <= 2 * source.length) {
    const tokens = parser.parse(source, {});
    const html = parser.renderer.render(tokens, parser.options, {});
    const fits = Buffer.byteLength(html) <= MOST_GROWTH * Buffer.byteLength(text) + TAGS_OF_A_SHORT_POST;
    if (fits && !losesWords(source, tokens)) return html;
  }
  return `<p class="said">${escape(source)}</p>`;
}
