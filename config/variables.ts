import ipaddr from 'ipaddr.js';
import { z } from 'zod';

export class SettingsError extends Error {}

/** Reads one variable. Blank counts as unset, which is how compose passes a variable that is missing. */
export type Read = <T>(name: string, shape: z.ZodType<T>, expected: string) => T | undefined;

export function reader(env: NodeJS.ProcessEnv): Read {
  return (name, shape, expected) => {
    const value = env[name]?.trim();
    if (!value) return undefined;
    const result = shape.safeParse(value);
    // The value is left out of the message, since it may be a secret.
    if (!result.success) throw new SettingsError(`${name} must be ${expected}.`);
    return result.data;
  };
}

export function readInteger(read: Read, name: string, min: number, max: number): number | undefined {
  return read(name, z.coerce.number().int().min(min).max(max), `a whole number from ${min} to ${max}`);
}

export function readChoice<const T extends string>(read: Read, name: string, choices: T[]): T | undefined {
  return read(name, z.string().toLowerCase().pipe(z.enum(choices)), `one of ${choices.join(', ')}`);
}

export function readText(read: Read, name: string): string | undefined {
  return read(name, z.string(), 'text');
}

const commaList = z.string().transform((value) => value.split(/\s*,\s*/).filter(Boolean));

export const httpUrl = z.url({ protocol: /^https?$/ });

export const origin = httpUrl
  .refine((value) => URL.canParse(value) && new URL(value).href === `${new URL(value).origin}/`)
  .transform((value) => new URL(value).origin);

export const networks = commaList.refine((list) =>
  list.every((entry) => ipaddr.isValid(entry) || ipaddr.isValidCIDR(entry)),
);

export const namedTokens = commaList
  .refine((list) => list.length > 0 && list.every((entry) => /^[\w.@-]{1,64}:[!-~]{24,}$/.test(entry)))
  .transform((list) =>
    list.map((entry) => ({
      name: entry.slice(0, entry.indexOf(':')),
      token: entry.slice(entry.indexOf(':') + 1),
    })),
  )
  .refine((list) => new Set(list.map(({ token }) => token)).size === list.length);
