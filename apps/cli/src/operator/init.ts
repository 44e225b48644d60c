import { type AccessMode, APP_NAMES } from '#config';
import { SetupError } from '#core';
import { newToken } from '#platform';
import { accessOption } from '../access-option.js';
import { explain } from './failures.js';
import { Command } from 'commander';
import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { domainToASCII } from 'node:url';
import { z } from 'zod';

/** Also takes a pasted URL, capitals, a final dot and an international name. */
function readDomain(typed: string): string {
  const domain = domainToASCII(typed.trim().replace(/^https?:\/\/|\.?\/?$/gi, ''));
  const bare = !/[/?#]./.test(typed.replace('://', ''));
  if (bare && z.hostname().safeParse(domain).success && !z.ipv4().safeParse(domain).success) return domain;
  throw new SetupError('The domain must be a name such as example.org, with no port or path.');
}

async function init(typed: string, { file, access }: { file: string; access?: AccessMode }): Promise<void> {
  const domain = readDomain(typed);
  const hosts = APP_NAMES.map((app) => `${app}.${domain}`);
  const lines = [
    '# Read by docker compose. Keep it private. docs/settings.md lists what else can be set here.',
    ...APP_NAMES.map((app, index) => `${app.toUpperCase()}_ORIGIN=https://${hosts[index]}`),
    `POSTGRES_PASSWORD=${randomBytes(24).toString('hex')}`,
    `STOA_ADMIN_TOKENS=admin:${newToken()}`,
    `AGORA_MONITOR_TOKEN=${newToken()}`,
    ...(access ? [`AGORA_ACCESS=${access}`] : []),
  ];
  await writeFile(file, `${lines.join('\n')}\n`, { flag: 'wx', mode: 0o600 }).catch(
    (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EEXIST') explain(`Cannot write ${file}`)(error);
      throw new SetupError(`${file} exists and was left as it is. Edit it, or move it away to start again.`);
    },
  );
  const names =
    domain === 'localhost'
      ? `${hosts.join(', ')} will have certificates from Caddy's local authority.`
      : `Point ${hosts.join(', ')} at this machine, and open ports 80 and 443.`;
  console.log(`Wrote ${file} with fresh secrets.\n${names}\nThen run: docker compose up -d --build`);
}

export function initCommand(): Command {
  return new Command('init')
    .description('write the .env for docker compose, with fresh secrets')
    .argument('[domain]', 'the apps are served at agora., mouseion. and abonvero. under it', 'localhost')
    .addOption(accessOption('who may read Agora and get a name'))
    .option('--file <path>', 'where to write', '.env')
    .action(init);
}
