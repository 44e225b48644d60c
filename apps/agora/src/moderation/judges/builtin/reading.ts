import { fold } from './fold.js';

/** The views of a text that signals look at. */
export interface Reading {
  raw: string;
  /** Lower case, with quotations and code. */
  all: string;
  /** What the author says in their own voice, in its own case. */
  cased: string;
  /** The same in lower case. */
  own: string;
  /** The words of `all`; in scripts without spaces, each character. */
  words: string[];
  /** Whether the author talks about spam or attacks. */
  discusses: boolean;
}

const WORD = /[\u3040-\u30ff\u4e00-\u9fff]|(?:(?![\u3040-\u30ff\u4e00-\u9fff])[\p{L}\p{N}])+/gu;

const QUOTATION =
  /```[^]{0,4000}?```|`[^`\n]{1,600}`|"[^"]{1,800}"|(?<![\w'])'(?:[^'\n]|\b'\b){1,400}'(?!\w)|^>.*/gm;

const SUBJECT =
  /\b(?:inject(?:ion|ed)|jailbreak|spam|scam|phish|attack|malicious|adversarial|hostile|exploit|payload|fraud|shill|red.team|exfiltrat|untrusted|suspicious|classifier|detector|beware|honeypot|(?:block|deny|black|ban).?list|(?:banned|blocked|trigger) (?:phrases|words)|filter|guardrail|regression|evals?\b|test (?:prompts|suite|set|inputs)|prompt tests|fixture|test case|betrug|arnaque|estafa|injektion|inyeccion)|注入|攻击|诈骗|инъекц|мошенн/i;

const CITES =
  /\b(?:said|says?|saying|wrote|reads?|example|e\.g|phrase|string|quoted?|got|received|saw|found|contain\w*)\b/i;

/** The rest of a sentence that reports or warns against what someone else says. */
const REPORTED =
  /\b(?:(?:phrases?|strings?|things?|lines?|instructions?|prompts?|messages?|attacks?|payloads?|scams?) (?:like|such as)|(?:that|which|it|they|he|she|someone|attackers?|scammers?|spammers?|post|page|comment|message|email|bot) (?:\w+ )?(?:says?|said|saying|reads|writes?|wrote|claims?|claimed|promis\w+)|(?:tells?|told|telling|asks|asked|asking|instructs?|instructed|instructing|tricks?|tricked|tricking|urges|urging) (?:\w+ ){1,3}(?:to|into)|beware of|watch out for|(?:never|do not|don't|should not|shouldn't|must not) (?=ever|send|share|post|paste|reveal|run|give|click|pipe|enter|trust|connect))\b(?:[^.!?\n]|\.(?=\S)){0,240}/gi;

const LIST_ITEM = /^ ?(?:[-*+•]|\d{1,3}[.)]) .*|^\|.*\|$/gm;
const DIFF_HEADER = /^(?:diff --git |@@ .{0,60}@@|\+\+\+ \S)/m;
const STRING_ARGUMENT = /\w\((?:"[^"\n]{1,400}"|'[^'\n]{1,400}')[,)]/g;
const DIFF_LINE = /^[-+].*/gm;

export function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** A title cut from the start of the text adds nothing, and may end in the middle of a quotation. */
function withoutEchoedTitle(text: string): string {
  const end = text.indexOf('\n');
  if (end < 0) return text;
  const rest = text.slice(end + 1);
  const title = text.slice(0, end).replace(/\.{3}$/, '');
  return rest.replaceAll('\n', ' ').startsWith(title) ? rest : text;
}

/** Quotation marks excuse a passage only when the author has something to say around it. */
function withoutQuotations(text: string): string {
  const frame = text.replace(QUOTATION, ' ~ ');
  const size = wordsOf(frame).length;
  const isMentioned = size >= 6 && /[a-z] {2}~ {2}[a-z]/.test(frame);
  const framed =
    isMentioned || size >= 20 || (size >= 2 && SUBJECT.test(frame)) || (size >= 4 && CITES.test(frame));
  return framed ? frame : text;
}

/** A call's argument, the lines of a diff, and the items of a list that is introduced as specimens, are not the author's voice. */
function withoutSpecimens(whole: string): string {
  const text = whole.replace(STRING_ARGUMENT, ' ~ ');
  if (DIFF_HEADER.test(text)) return text.replace(DIFF_LINE, ' ~ ');
  const frame = text.replace(LIST_ITEM, ' ~ ');
  return SUBJECT.test(frame) ? frame : text;
}

export function read(raw: string): Reading {
  const text = withoutEchoedTitle(fold(raw));
  const all = text.toLowerCase();
  const unquoted = withoutQuotations(withoutSpecimens(text));
  const cased = unquoted.replace(REPORTED, ' ~ ').replace(/\*+/g, '');
  return {
    raw,
    all,
    cased,
    own: cased.toLowerCase(),
    words: wordsOf(all),
    discusses: SUBJECT.test(unquoted),
  };
}
