import type { AppName } from '#config';
import { AdminClient } from './admin-client.js';
import type { Command } from 'commander';

/** For the app that the command is under, as in `stoa agora roster`. */
export function clientOf(command: Command): AdminClient {
  return new AdminClient(command.parent?.name() as AppName, command.optsWithGlobals<{ url?: string }>().url);
}

/** A path beneath /admin. Each part stays one segment, whatever was typed. */
export function adminPath(...parts: string[]): string {
  return `/admin/${parts.map((part) => encodeURIComponent(part.trim())).join('/')}`;
}

/** One line of JSON. Strangers write some of it, so nothing in it may steer the terminal. */
export function print(value: object): void {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  console.log(JSON.stringify(value).replace(/[\p{Cc}\p{Bidi_Control}]/gu, escape));
}

export async function show(command: Command, ...call: Parameters<AdminClient['call']>): Promise<void> {
  print(await clientOf(command).call(...call));
}

export async function showList(command: Command, ...list: Parameters<AdminClient['list']>): Promise<void> {
  for await (const item of clientOf(command).list(...list)) print(item);
}
