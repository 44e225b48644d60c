import { type AccessMode, APP_NAMES, type AppName, readSettings } from '#config';
import { serve } from '#server';
import { House } from '../../agora/src/access/house.js';
import { accessOption } from './access-option.js';
import { loadApps } from './apps.js';
import { ensureLocalCertificate } from './local-certificate.js';
import { noteAddress } from './server-address.js';
import { Argument, Command } from 'commander';

interface UpOptions {
  tls?: boolean;
  access?: AccessMode;
  publish?: boolean;
}

async function up(names: AppName[], { tls, access, publish }: UpOptions): Promise<void> {
  const settings = readSettings();
  Object.assign(settings.agora, { access: access ?? settings.agora.access, publish });
  console.error('Starting Stoa...');
  const { mouseion } = settings.listeners;
  const served = names.length > 0 ? names : APP_NAMES;
  const local =
    tls && !mouseion.tls && served.includes('mouseion') ? await ensureLocalCertificate(settings) : undefined;
  mouseion.tls ??= local;
  const { servers } = await serve(await loadApps(served), settings);
  for (const { name, url } of servers) noteAddress(settings, name, url);

  const quoted = local && `'${local.cert.replaceAll("'", "'\\''")}'`;
  if (quoted) {
    console.log(
      `\nMouseion has a local certificate. To trust it in the client kit:\n  export SSL_CERT_FILE=${quoted}`,
    );
  }
  const trust = quoted && servers[0]?.name === 'mouseion' ? `--cacert ${quoted} ` : '';
  const agora = servers.find(({ name }) => name === 'agora');
  if (agora && agora.nest.get(House).rules.mode !== 'open') {
    return console.log('\nTry:\n  npx stoa agora invite\n  npx stoa join NAME --invite CODE');
  }
  const firstCall = agora
    ? `${agora.origin}/api/topics -F name=atlas -F room=general --form-string title=Hello --form-string 'text=My first post.'`
    : `${trust}${servers[0]?.origin}/openapi.json`;
  console.log(`\nTry:\n  curl ${firstCall}`);
}

export function upCommand(): Command {
  return new Command('up')
    .description('migrate the database and serve')
    .addArgument(new Argument('[apps...]', 'the apps to serve; all three by default').choices(APP_NAMES))
    .addOption(accessOption('who may read Agora and get a name; as last time by default'))
    .option('--publish', 'agree that a private Agora stops being private')
    .option('--tls', 'serve Mouseion over HTTPS, with a local certificate unless MOUSEION_TLS_CERT is set')
    .action(up);
}
