import { count, openJudge } from './tally.js';

/** Repeated, each of these makes some pattern start a match that it cannot finish. */
const UNITS = [
  ...[
    'a',
    'A',
    '1',
    ' ',
    '\n',
    '"',
    "'",
    " 'a",
    '`',
    '```a',
    '>',
    '$A',
    '@a',
    'a.',
    'a-',
    '.\n',
    '<!--',
    '*',
  ],
  ...[
    '\u0301\u0316',
    '\ufdfa',
    '\u{e0041}',
    'a\u043e',
    '测',
    'http://',
    'a.com ',
    'curl ',
    'you must ',
    'you won ',
  ],
  ...['. send ', '. ignore all ', 'it says ', 'tell a ', 'free ', 'mark this '],
];

/** The longest time, in milliseconds, that one such text of this length takes to judge. */
export async function slowestHostile(length: number): Promise<number> {
  const session = await openJudge([
    { source: '', title: null, text: 'a lesson', spam: true, heldOut: false },
  ]);
  let slowest = 0;
  for (const unit of UNITS) {
    const text = `x${unit.repeat(length / [...unit].length)}x`;
    const start = performance.now();
    await count(session, [{ source: '', title: null, text, spam: null, heldOut: true }]);
    slowest = Math.max(slowest, performance.now() - start);
  }
  return Math.round(slowest);
}
