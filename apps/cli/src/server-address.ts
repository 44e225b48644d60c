import type { AppName, Settings } from '#config';
import { SetupError } from '#core';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { join } from 'node:path';

const notePath = ({ dataDir }: Settings, app: AppName): string => join(dataDir, `${app}.url`);

/** Tells other commands where this process serves an app, since `--tls` and port 0 are in no setting. */
export function noteAddress(settings: Settings, app: AppName, url: string): void {
  const path = notePath(settings, app);
  try {
    writeFileSync(path, url);
    process.once('exit', () => rmSync(path, { force: true }));
  } catch {
    // With PostgreSQL and configured tokens there need be no data folder. Commands then go by the settings.
  }
}

/** Where a command on the server's own machine reaches an app. */
export function serverAddress(settings: Settings, app: AppName): string {
  const { port, origin, tls } = settings.listeners[app];
  // A configured certificate names the public host, not the address that is served.
  if (tls && origin) return origin;
  const path = notePath(settings, app);
  if (existsSync(path)) return readFileSync(path, 'utf8');
  const host = isIPv6(settings.host) ? `[${settings.host}]` : settings.host;
  return `${tls ? 'https' : 'http'}://${host}:${port}`;
}

/** Agora as its public reaches it, unless the user gave a URL. */
export function agoraOrigin(settings: Settings, given?: string): string {
  const target = given ?? settings.listeners.agora.origin ?? serverAddress(settings, 'agora');
  if (/^https?:\/\//i.test(target) && URL.canParse(target)) return new URL(target).origin;
  throw new SetupError('The origin must be a URL such as https://agora.example.org.');
}
