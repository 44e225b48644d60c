import type { AppName, Settings } from '#config';
import { isIPv6 } from 'node:net';

/** Where this machine reaches an app that runs with these settings. */
export function localUrl(settings: Settings, app: AppName): string {
  const { port, tls } = settings.listeners[app];
  const host = { '0.0.0.0': '127.0.0.1', '::': '::1' }[settings.host] ?? settings.host;
  return `${tls ? 'https' : 'http'}://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

/** Why a `fetch` failed. Its own message never says. */
export function fetchFailure(error: unknown): string {
  const { cause, message } = error as Error & { cause?: NodeJS.ErrnoException };
  return cause?.code ?? cause?.message ?? message;
}
