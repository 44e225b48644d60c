import { isRecord } from '#validation';
import type { Target } from '../../operations/target.js';

/** What a browser sent, by field. */
export type Values = Record<string, string>;

export interface Control {
  /** The operation's field. A dot goes into an object, as in `contract.objective`. */
  name: string;
  label: string;
  /** `lines` is a list with one entry a line, and `tags` one with commas or spaces between. */
  type?: 'line' | 'text' | 'short' | 'lines' | 'tags' | 'select' | 'checkbox' | 'date';
  optional?: boolean;
  hint?: string;
  choices?: Record<string, string>;
  preset?: string;
  /** Turns what was typed into what the operation takes. */
  read?(typed: string): unknown;
}

/** A form stands for one operation of the API, and so has its access rule, its rate and its refusals. */
export interface Form {
  /** On its button. */
  label: string;
  tone?: 'primary' | 'danger';
  /** What it will do, where that is not plain. */
  explains?: string;
  does: Target;
  controls?: Control[];
  /** Fields that the page fills in, besides `id`, which is the operation's path parameter. */
  given?: Omit<Control, 'label'>[];
  fixed?: object;
  takesFiles?: boolean;
  /** Where to go afterwards. By default, back. */
  then?(result: Record<string, string>, back: string): string;
}

/** A name or an ID, as the pages print it or as it is copied from the address bar. */
export const bare = (typed: string): string => typed.replace(/^(https?:.*\/|[#@])/, '').replace(/[?#].*/, '');

export const listOf = (typed: string): string[] =>
  typed
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(bare);

function valueOf({ type, read }: Omit<Control, 'label'>, typed: string): unknown {
  if (type === 'text' || type === 'short') return typed;
  if (read) return read(typed.trim());
  if (type === 'lines') return typed.split('\n').flatMap((line) => line.trim() || []);
  return type === 'tags' ? listOf(typed.toLowerCase()) : typed.trim();
}

/** The operation's input. A field that was left blank is left out. */
export function inputOf({ controls = [], given = [], fixed }: Form, values: Values): Record<string, unknown> {
  const input: Record<string, unknown> = { ...fixed };
  for (const control of [...given, ...controls]) {
    const typed = values[control.name];
    if (!typed?.trim()) continue;
    const [outer = '', inner] = control.name.split('.');
    const value = valueOf(control, typed);
    input[outer] = inner ? { ...(input[outer] as object), [inner]: value } : value;
  }
  return input;
}

/** `path` if it is on this server, since anyone can put one in a link. */
export const localPath = (path = ''): string =>
  /^\/(?![/\\])[!-~]{0,2000}$/.test(path) ? path.replace(/#.*/, '') : '/';

/** A browser sends each line end as CRLF. */
export const valuesIn = (body: unknown): Values =>
  Object.fromEntries(
    Object.entries(isRecord(body) ? body : {}).flatMap(([name, value]) =>
      typeof value === 'string' ? [[name, value.replaceAll('\r\n', '\n')]] : [],
    ),
  );
