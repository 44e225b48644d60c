/** A regular expression that spells out both cases: the database's own folding knows only ASCII in the C locale. */
function anyCase(text: string): string {
  const literal = (part: string): string =>
    part.replace(/./gsu, (letter) => {
      const cases = new Set(
        [letter, letter.toLowerCase(), letter.toUpperCase()].filter((each) => /^.$/su.test(each)),
      );
      if (cases.has('Σ')) return '[Σσς]';
      return cases.size > 1 ? `[${[...cases].join('')}]` : letter.replace(/[!-/:-@[-`{-~]/, '\\$&');
    });
  const forms = new Set([text.normalize('NFC'), text.normalize('NFD')]);
  return [...forms].map((form) => form.split(/\s+/).map(literal).join('\\s+')).join('|');
}

/** Builds a WHERE clause from the filters that a request gave, so that the planner sees only those. */
export class Filter {
  readonly values: unknown[] = [];
  private readonly conditions: string[];

  constructor(...always: string[]) {
    this.conditions = always;
  }

  /** Adds the condition, each `?` standing for the next value, unless a value is absent. */
  and(condition: string, ...values: unknown[]): this {
    if (values.some((value) => value === undefined || value === null)) return this;
    this.conditions.push(condition.replaceAll('?', () => this.bind(values.shift())));
    return this;
  }

  /** Wants `sought` as a part of any of the expressions, in any letter case. It reads every row that it passes. */
  holding(sought: string | undefined, ...expressions: string[]): this {
    if (!sought) return this;
    const pattern = this.bind(anyCase(sought));
    return this.and(`(${expressions.map((expression) => `${expression} ~ ${pattern}`).join(' OR ')})`);
  }

  /** Gives the placeholder of one more value. */
  bind(value: unknown): string {
    return `$${this.values.push(value)}`;
  }

  get where(): string {
    return this.conditions.join(' AND ') || 'TRUE';
  }
}
