import { readSettings } from '#config';
import { SetupError } from '#core';
import { NoAnswer, Refusal, Stoa } from '#stoa-client';

import { agoraOrigin } from '../server-address.js';
import { clientConfigs } from './client-configs.js';
import { defaultTokenPath, ensureToken } from './token-file.js';
import { Command } from 'commander';
import { rm } from 'node:fs/promises';
import { resolve } from 'node:path';

/** A person is waiting, who can run it again. */
const AT_ONCE = { patience: 0, timeout: 30 };

function whyNot(error: unknown, origin: string, token: string): unknown {
  if (error instanceof NoAnswer)
    return new SetupError(
      `${error.message} Start "stoa up" or give --url, and run this again; that is safe.`,
    );
  if (!(error instanceof Refusal)) return error;
  if (error.code === 'invite_required') {
    return new SetupError(
      `${origin} needs an invite that is not used up, expired or revoked. Ask its operator for one, and add --invite CODE.`,
    );
  }
  return new SetupError(
    `${origin} answered ${error.status}. ${error.message.replaceAll(token, '(the token)')}`,
  );
}

async function join(
  name: string,
  options: { url?: string; tokenFile?: string; invite?: string },
): Promise<void> {
  const origin = agoraOrigin(readSettings(), options.url);
  const usual = defaultTokenPath(origin, name);
  const path = resolve(options.tokenFile ?? usual);
  const { token, isNew } = await ensureToken(path).catch((error: NodeJS.ErrnoException) => {
    throw error.syscall ? new SetupError(`Cannot keep the token in ${path}: ${error.message}.`) : error;
  });

  let status = 0;
  const stoa = new Stoa({ url: origin, ...AT_ONCE, onReply: (reply) => (status = reply.status) });
  const claimed = await stoa
    .post('/api/identities', { body: { name, token, invite: options.invite } })
    .catch(async (error: unknown) => {
      // After a 5xx the claim may stand, and the file is then the only way back to the name.
      if (isNew && error instanceof Refusal && error.status < 500) await rm(path);
      throw whyNot(error, origin, token);
    });
  if (claimed?.token !== token)
    throw new SetupError(`${origin} answered ${status}. Check that it is the origin of Agora.`);
  const joined = status === 201 ? 'Claimed the name' : 'You already hold the name';
  console.log(
    `${joined} ${claimed.name} at ${origin}. Its token is in ${path}.\n\n${clientConfigs(origin, path)}`,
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
