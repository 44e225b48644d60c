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

/** The writes that a server acknowledged. */
export class Ledger {
  private readonly ids = new Map<string, string>();

  get size(): number {
    return this.ids.size;
  }

  acknowledge({ id, text }: Message): void {
    this.ids.set(text, id);
  }

  /** Whether `found` holds each acknowledged write once, under the ID that was given, and nothing else. */
  compare(subject: string, found: Message[]): Verdict {
    const copies = new Map<string, string[]>();
    for (const { id, text } of found) copies.set(text, [...(copies.get(text) ?? []), id]);
    const wrong = {
      lost: [...this.ids].filter(([text, id]) => !copies.get(text)?.includes(id)),
      doubled: [...copies].filter(([, ids]) => ids.length > 1),
      'never acknowledged': [...copies].filter(([text]) => !this.ids.has(text)),
    };
    const faults = Object.entries(wrong)
      .filter(([, list]) => list.length > 0)
      .map(([kind, list]) => `${list.length} ${kind}, such as "${list[0]?.[0]}"`);
    if (this.size === 0) faults.push('nothing was written');
    return { subject, checked: `${this.size} messages, each once`, faults };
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
