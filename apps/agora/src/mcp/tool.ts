import type { RateLimit } from '#http';
import type { RequestClass } from '#validation';
import type { Arguments, Target } from '../operations/target.js';
import type { z } from 'zod';

export interface Call {
  /** The arguments that the operation got. */
  input: Arguments;
  /** Runs a further operation for the same caller, by default on the same path parameter. */
  also<Result>(target: Target, on?: { id: string; input: Arguments }): Promise<Result>;
}

/** A tool is an operation's arguments, access and rate, with a description and a result made for a model. */
export interface Tool {
  name: string;
  description: string;
  /** One operation, or one for each value of the argument `action`. */
  does: Target | Record<string, Target>;
  /** Makes `action` optional. */
  defaultAction?: string;
  /** The argument that stands for the path's parameter. */
  path?: string;
  /** A second parameter of the path, which is an argument under its own name. */
  subpath?: string;
  /** Fields of the operation that the tool does not take. */
  without?: string[];
  /** Fields that the operation can do without, and the tool cannot. */
  needs?: string[];
  /** Arguments that work and are not listed, or are listed in short, since the list has a budget. */
  listed?: Record<string, object | false>;
  /** Where the operation's rate depends on the request. */
  rate?: RateLimit;
  /** It ends or replaces something. */
  destructive?: boolean;
  /** Arguments that no operation has, for `prepare`. */
  own?: RequestClass;
  /** Sets the tool's own defaults. */
  prepare?(input: Arguments, own: never): Arguments;
  output: z.ZodObject;
  /** By default, the fields of the operation's reply that `output` names. */
  show?(reply: never, call: Call): object | Promise<object>;
}

export function actionsOf({ does }: Tool): Record<string, Target> | undefined {
  return 'controller' in does ? undefined : does;
}

export function targetsOf(tool: Tool): Target[] {
  return Object.values(actionsOf(tool) ?? [tool.does as Target]);
}

class NoInput {}

export const inputOf = ({ body, query }: Target): RequestClass => body ?? query ?? NoInput;

/** The arguments that stand for an operation's path parameters, in order. */
export function pathOf({ path, subpath }: Tool, { args }: Target): string[] {
  return [path ?? [], subpath ?? []].flat().slice(0, args.filter(({ from }) => from === 'path').length);
}
