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

  /** Gives the placeholder of one more value. */
  bind(value: unknown): string {
    return `$${this.values.push(value)}`;
  }

  get where(): string {
    return this.conditions.join(' AND ') || 'TRUE';
  }
}
