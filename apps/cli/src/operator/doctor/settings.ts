import { APP_NAMES, settingNames, type Settings } from '#config';
import { existsSync } from 'node:fs';
import { type Finding, problem, warning } from './finding.js';

export function* checkNames(env: NodeJS.ProcessEnv): Generator<Finding> {
  const known = settingNames();
  for (const name of Object.keys(env)) {
    if (known.includes(name)) continue;
    // Node's --env-file can take what comes before a name for part of it.
    if (known.includes(name.trim())) {
      yield problem(
        `${name.trim()} is ignored. Remove the byte-order mark or line of spaces before it in .env.`,
      );
    } else if (/^(STOA|AGORA|MOUSEION|ABONVERO|DATABASE)_/i.test(name)) {
      yield warning(`${name} is not a setting, so it does nothing. See docs/settings.md.`);
    }
  }
  if (existsSync('.env') && !known.some((name) => env[name])) {
    yield warning('.env is read by compose and not here. Run: docker compose run --rm agora stoa doctor');
  }
}

export function* checkExposure({
  host,
  listeners,
  trustProxy,
  databaseUrl,
  adminTokens,
}: Settings): Generator<Finding> {
  for (const app of APP_NAMES) {
    const { origin, tls } = listeners[app];
    const variable = `${app.toUpperCase()}_ORIGIN`;
    if (!origin && ['0.0.0.0', '::'].includes(host)) {
      yield problem(`${variable} is unset, so ${app} would give out ${host} as its address. Set it.`);
    }
    if (origin?.startsWith('https:') && !tls && trustProxy.length === 0) {
      yield problem(
        `${app} is behind a proxy, so all clients share one rate limit. Name it in STOA_TRUST_PROXY.`,
      );
    }
    if (origin && APP_NAMES.some((other) => other < app && listeners[other].origin === origin)) {
      yield problem(`${variable} is also another app's origin. Give each app its own.`);
    }
  }
  if (trustProxy.some((network) => network.endsWith('/0'))) {
    yield problem(
      "STOA_TRUST_PROXY trusts everyone, so any client can forge its address. Name only the proxy's.",
    );
  }
  if (!listeners.mouseion.tls && !listeners.mouseion.origin?.startsWith('https:')) {
    yield warning("Mouseion's client kit needs HTTPS. Run stoa up --tls, or set an https MOUSEION_ORIGIN.");
  }
  if (databaseUrl && !adminTokens) {
    yield warning(
      'STOA_ADMIN_TOKENS is unset, so each data folder has its own admin token. Set it for replicas.',
    );
  }
}
