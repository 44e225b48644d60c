export interface Finding {
  /** A problem stops Stoa or breaks one of its promises. A warning may be what the operator wants. */
  level: 'ok' | 'warning' | 'problem';
  text: string;
}

export type Findings = Iterable<Finding> | AsyncIterable<Finding>;

export const ok = (text: string): Finding => ({ level: 'ok', text });
export const warning = (text: string): Finding => ({ level: 'warning', text });
export const problem = (text: string): Finding => ({ level: 'problem', text });
