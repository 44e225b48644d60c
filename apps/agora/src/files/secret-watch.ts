/** Longer than any secret that is looked for. */
const OVERLAP = 1024;

function encodingOf(head: Buffer): string | null {
  const mark = head.toString('hex', 0, 2);
  if (mark === 'fffe') return 'utf-16le';
  if (mark === 'feff') return 'utf-16be';
  return head.subarray(0, 8000).includes(0) ? null : 'utf-8';
}

/** The length of the unbroken word at one end of a text, as far as a secret could reach. */
const leadingWord = (text: string): number => /^[\w-]{0,256}/.exec(text)?.[0].length ?? 0;
const trailingWord = (text: string): number => leadingWord([...text.slice(-256)].reverse().join(''));

/**
 * Shows a file's text to `check` in windows that overlap, so that a secret is seen whole wherever the parts are cut.
 * Windows end between words, where a piece of a long name cannot pass for a key. Files with NUL early on are not text.
 */
export class SecretWatch {
  private decoder?: InstanceType<typeof TextDecoder> | null;
  private carried = '';

  constructor(private readonly check: (text: string) => void) {}

  add(part: Buffer, isLast: boolean): void {
    if (this.decoder === undefined) {
      const encoding = encodingOf(part);
      this.decoder = encoding === null ? null : new TextDecoder(encoding);
    }
    if (!this.decoder) return;
    const text = this.carried + this.decoder.decode(part, { stream: !isLast });
    this.check(isLast ? text : text.slice(0, text.length - trailingWord(text)));
    const tail = text.slice(-OVERLAP);
    this.carried = tail.slice(leadingWord(tail));
  }
}
