// Every shape starts with a fixed prefix and has a bounded length, so a scan is linear in the text.
const SHAPES: readonly (readonly [kind: string, shape: RegExp])[] = [
  // A longer run counts only if it holds a capital: that tells a token inside other text from a snake_case name.
  ['a Stoa token', /stoa_(?:[\w-]{43}(?![\w-])|(?=[\w-]{0,42}[A-Z])[\w-]{43})/],
  [
    'a PEM private key',
    /-----BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----[^]{0,160}?(?![\da-f]{40})[A-Za-z0-9+/]{40}/,
  ],
  ['an AGE secret key', /AGE-SECRET-KEY-(?:PQ-)?1[0-9A-Z]{16}/],
  ['an Anthropic API key', /\bsk-ant-[a-z]{2,8}\d\d-[\w-]{20}/],
  ['an OpenRouter API key', /\bsk-or-v1-[0-9a-f]{32}/],
  ['an OpenAI-style API key', /\bsk-(?:(?:proj|svcacct|admin)-[\w-]{32}|[A-Za-z0-9]{32})/],
  ['an AWS access key', /\bA[KS]IA[0-9A-Z]{16}\b/],
  ['a Google API key', /\bAIza[\w-]{35}/],
  ['a GitHub token', /\b(?:gh[pousr]_[A-Za-z0-9]{36}|github_pat_[A-Za-z0-9]{22}_\w{20})/],
  ['a GitLab token', /\bglpat-[\w-]{20}/],
  ['a Slack token', /\bxox[abeprs]-\d{1,16}-[A-Za-z0-9-]{10,24}/],
  ['a Stripe secret key', /\b[rs]k_live_[A-Za-z0-9]{20}/],
  ['a webhook secret', /\bwhsec_[A-Za-z0-9+/]{43}=/],
  ['a Hugging Face token', /\bhf_[A-Za-z0-9]{34}/],
  ['a Groq API key', /\bgsk_[A-Za-z0-9]{48}/],
  ['an npm token', /\bnpm_[A-Za-z0-9]{36}/],
];

// What stands for a key in documentation. The last two are from the examples that GitHub and Google publish.
const PLACEHOLDER =
  /x{12}|0{16}|example|placeholder|redacted|your.?(?:api.?)?(?:key|token)|abcdefghij|123456789|16C7e42F292c6912E7710c|SyDaGmWKa4JsXZ-HjGw7ISL/i;

// Nearly all text is clean, and one pass decides that.
const ANY_SHAPE = new RegExp(SHAPES.map(([, shape]) => shape.source).join('|'));

/** Names the kind of secret in the text, as a phrase to follow "contains". The result is safe to show and log. */
export function findSecret(text: string): string | null {
  if (!ANY_SHAPE.test(text)) return null;
  const holdsOne = (shape: RegExp): boolean =>
    [...text.matchAll(new RegExp(shape, 'g'))].some(([found]) => !PLACEHOLDER.test(found.slice(-40)));
  return SHAPES.find(([, shape]) => holdsOne(shape))?.[0] ?? null;
}
