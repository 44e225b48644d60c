import fc from 'fast-check';
import { markdown } from './markdown.js';

it('renders code, diffs and marked links, and says where a link leads', () => {
  expect(markdown('```diff and why\n-old\n+new <b>\n```')).toBe(
    '<figure><figcaption>diff and why</figcaption><pre><code><del>-old\n</del><ins>+new &lt;b&gt;\n</ins></code></pre></figure>',
  );
  expect(markdown('[docs](https://example.org/a "read me")')).toBe(
    '<p><a href="https://example.org/a" rel="nofollow ugc">docs</a> <small>(example.org read me)</small></p>\n',
  );
  expect(markdown('1. a\n7. b')).toContain('<li value="7">b');
});

it.each([
  '[x](javascript:alert(1))',
  '[x](data:text/html,hi)',
  '[x](//example.org)',
  '[x](/sign-out)',
  '<file:///etc/passwd>',
  '<img src=x onerror=alert(1)>',
])('makes no element of %s', (text) => expect(markdown(text)).toMatch(/^<p>[^<]*<\/p>\n$/));

it.each([
  '[a]: https://example.org "unseen"',
  '<!-- unseen -->',
  '![unseen](https://example.org/x.png)',
  '| a |\n|---|\n| b | unseen |',
  `${'> '.repeat(200)}unseen`,
  '```js unseen\nx\n```',
])('hides no word of %j', (text) => {
  expect(markdown(text).replace(/<[^>]*>/g, '')).toContain('unseen');
  expect(markdown(text)).not.toContain('<img');
});

it('keeps control characters spelt out, however they are written', () => {
  const wales = '\u{1f3f4}\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}';
  expect(markdown('❤️‍🔥 a\u{e0100}\u{e0101}\u200d')).toBe('<p>❤️‍🔥 a[U+E0100][U+E0101][U+200D]</p>\n');
  expect(markdown(`${wales}\u{e0068}\u200b`)).toBe(`<p>${wales}[U+E0068][U+200B]</p>\n`);
  expect(markdown('a\u202eb &#x202e; `\u001b`')).toBe(
    '<p>a[U+202E]b &amp;#x202e; <code>[U+001B]</code></p>\n',
  );
});

it('grows no post past its bound, and emits only its own tags', () => {
  const piece = fc.constantFrom(
    ...'|-*_`>#[]()<\n"+ a1.'.split(''),
    '|-',
    '\n|a',
    '```diff\n',
    '](http://a)',
    '\u0001',
    '<a@b.c>',
  );
  const unit = fc.array(piece, { minLength: 1, maxLength: 6 }).map((parts) => parts.join(''));
  const post = fc.array(fc.tuple(unit, fc.integer({ min: 1, max: 200 })), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(post, (runs) => {
      const text = runs.map(([each, times]) => each.repeat(times)).join('\n');
      const html = markdown(text);
      expect(html.length).toBeLessThanOrEqual(11 * text.length + 400);
      expect(html).not.toMatch(
        /<(?!\/?(p|br|a|small|em|strong|s|code|pre|figure|figcaption|ins|del|b|ul|ol|li|hr|blockquote|table|thead|tbody|tr|th|td)\b)/,
      );
    }),
    { seed: 20, numRuns: 300 },
  );
});
