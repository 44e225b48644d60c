/** What to call a topic. A fact's title is by default the start of its statement, and half a statement can be false. */
export function headlineOf({ title, statement }: { title: string; statement?: string }): string {
  return statement?.trimStart().startsWith(title) ? statement : title;
}
