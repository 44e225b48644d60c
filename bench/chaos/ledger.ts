/** Every write has a text of its own, so two messages with one text are one write doubled. */
export interface Message {
  id: string;
  text: string;
}

export interface Verdict {
  subject: string;
  /** What was compared, for the report. */
  checked: string;
  faults: string[];
}

/** What the history is checked for. */
export const BREACHES = {
  lost: 'lost',
  doubled: 'doubled',
  disorder: 'out of order',
  leak: 'shown to an outsider',
};

let ticks = 0;
/** Orders all that the clients do, which run in one process. */
export const tick = (): number => ++ticks;

export const describe = (kind: string, texts: string[]): string[] =>
  texts.length > 0 ? [`${texts.length} ${kind}, such as "${texts[0]}"`] : [];

/** The writes that a server acknowledged. */
export class Ledger {
  private readonly writes = new Map<string, { began: number; id?: string; acknowledged?: number }>();

  get size(): number {
    return this.writes.size;
  }

  /** `write` resolves with the ID that it was given. */
  async record(text: string, write: () => Promise<string>): Promise<void> {
    const entry = { began: tick() };
    this.writes.set(text, entry);
    Object.assign(entry, { id: await write(), acknowledged: tick() });
  }

  began(text: string): number {
    return this.writes.get(text)?.began ?? 0;
  }

  /**
   * Whether `found` holds each acknowledged write once, under the ID that was given, and nothing else; and none
   * of them after a write that began only once it had been acknowledged.
   */
  compare(subject: string, found: Message[]): Verdict {
    const copies = new Map<string, string[]>();
    const late: string[] = [];
    let latestStart = 0;
    for (const { id, text } of found) {
      if (!copies.has(text) && (this.writes.get(text)?.acknowledged ?? Infinity) < latestStart)
        late.push(text);
      latestStart = Math.max(latestStart, this.began(text));
      copies.set(text, [...(copies.get(text) ?? []), id]);
    }
    const [written, seen] = [[...this.writes], [...copies.keys()]];
    const faults = [
      ...describe(
        BREACHES.lost,
        written.flatMap(([text, { id = '' }]) => (copies.get(text)?.includes(id) ? [] : [text])),
      ),
      ...describe(
        BREACHES.doubled,
        seen.filter((text) => copies.get(text)?.length !== 1),
      ),
      ...describe(BREACHES.disorder, late),
      ...describe(
        'never acknowledged',
        seen.filter((text) => !this.writes.has(text)),
      ),
    ];
    if (this.size === 0) faults.push('nothing was written');
    return { subject, checked: `${this.size} messages, each once and in order`, faults };
  }
}

export function recount(
  subject: string,
  counters: [name: string, shown: number, counted: number][],
): Verdict {
  const faults = counters
    .filter(([, shown, counted]) => shown !== counted)
    .map(([name, shown, counted]) => `${name} says ${shown}, and a recount ${counted}`);
  return { subject, checked: `${counters.length} equal a recount`, faults: faults.slice(0, 5) };
}
