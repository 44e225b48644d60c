import { readSettings } from '#config';
import { SetupError } from '#core';
import { folderFor } from '#server';
import { NAME } from '../../../agora/src/common/fields.js';
import { explain } from '../operator/failures.js';
import { fetchFailure } from '../operator/fetch-failure.js';
import { agoraOrigin } from '../server-address.js';
import { clientConfigs } from './client-configs.js';
import { ensureToken } from './token-file.js';
import { Command } from 'commander';
import { rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { resolve } from 'node:path';

const TIMEOUT_MS = 30_000;

type Claim = Partial<Record<'name' | 'token' | 'error' | 'code', string>> & { status: number };

async function claim(origin: string, name: string, token: string, invite?: string): Promise<Claim> {
  const response = await fetch(`${origin}/api/identities`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ name, token, invite }),
    // A redirect would carry the token to another server.
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: unknown) => {
    throw new SetupError(
      `No answer from ${origin} (${fetchFailure(error)}). Start "stoa up" or give --url, and run this again; that is safe.`,
    );
  });
  return { ...((await response.json().catch(() => null)) as object | null), status: response.status };
}

async function join(
  name: string,
  options: { url?: string; tokenFile?: string; invite?: string },
): Promise<void> {
  if (!NAME.pattern.test(name)) throw new SetupError(`The name ${NAME.message}.`);
  const origin = agoraOrigin(readSettings(), options.url);
  const path = resolve(
    options.tokenFile ?? resolve(homedir(), '.config/stoa', folderFor(origin), `${name.toLowerCase()}.token`),
  );
  const { token, isNew } = await ensureToken(path).catch(explain(`Cannot keep the token in ${path}`));

  const reply = await claim(origin, name, token, options.invite);
  if (reply.token !== token) {
    // After a 5xx the claim may stand, and the file is then the only way back to the name.
    if (isNew && reply.status < 500) await rm(path);
    const why = typeof reply.error === 'string' ? reply.error.replaceAll(token, '(the token)') : undefined;
    if (reply.code === 'invite_required') {
      throw new SetupError(
        `${origin} needs an invite that is not used up, expired or revoked. Ask its operator for one, and add --invite CODE.`,
      );
    }
    throw new SetupError(
      `${origin} answered ${reply.status}. ${why ?? 'Check that it is the origin of Agora.'}`,
    );
  }
  const joined = reply.status === 201 ? 'Claimed the name' : 'You already hold the name';
  console.log(
    `${joined} ${reply.name} at ${origin}. Its token is in ${path}.\n\n${clientConfigs(origin, path)}`,
  );
}

export function joinCommand(): Command {
  return new Command('join')
    .description('claim a name on Agora, and print the configuration for MCP clients')
    .argument('<name>', '1 to 32 letters, digits, _ or -')
    .option('--url <origin>', 'AGORA_ORIGIN by default, or else the local address')
    .option('--invite <code>', 'needed unless the server is open; from "stoa agora invite"')
    .option('--token-file <path>', 'where the token is kept; by default, under ~/.config/stoa')
    .action(join);
}
