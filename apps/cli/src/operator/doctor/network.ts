import { APP_NAMES, type AppName, type Settings } from '#config';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { serverAddress } from '../../server-address.js';
import { fetchFailure } from '../fetch-failure.js';
import { type Finding, ok, problem, warning } from './finding.js';

/** Null when the port is free. */
async function listenFailure(host: string, port: number): Promise<string | null> {
  const server = createServer().listen(port, host);
  try {
    await once(server, 'listening');
    await once(server.close(), 'close');
    return null;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code ?? 'unknown';
  }
}

/** Throws if nothing answers there. */
async function visit(app: AppName, url: string, remedy: string): Promise<Finding> {
  const get = (path: string): Promise<Response> =>
    fetch(url + path, { redirect: 'manual', signal: AbortSignal.timeout(6000) });
  const ready = await get('/readyz');
  await ready.body?.cancel();
  if (ready.status === 503) return problem(`${app} at ${url} is not ready. Check its log and its database.`);
  const document = (await (await get('/openapi.json')).json().catch(() => null)) as {
    info?: { title?: string };
  } | null;
  return ready.ok && document?.info?.title?.toLowerCase() === app
    ? ok(`${app} is ready at ${url}.`)
    : problem(`What answers at ${url} is not ${app}. ${remedy}`);
}

async function checkPort(settings: Settings, app: AppName): Promise<Finding> {
  const { port } = settings.listeners[app];
  const remedy = `Set another ${app.toUpperCase()}_PORT or STOA_HOST.`;
  const failure = await listenFailure(settings.host, port);
  if (!failure) return ok(`${app} is not running here, and can listen on port ${port}.`);
  if (failure !== 'EADDRINUSE')
    return problem(`Cannot listen on ${settings.host}:${port} (${failure}). ${remedy}`);
  return visit(app, serverAddress(settings, app), remedy).catch((error: unknown) =>
    warning(`Port ${port} is taken, and whether by ${app} could not be told (${fetchFailure(error)}).`),
  );
}

export async function* checkNetwork(settings: Settings): AsyncGenerator<Finding> {
  for (const app of APP_NAMES) {
    const { port, origin } = settings.listeners[app];
    const twin = APP_NAMES.find(
      (other) => other < app && port > 0 && settings.listeners[other].port === port,
    );
    yield twin
      ? problem(`${twin} and ${app} both have port ${port}. Change one.`)
      : await checkPort(settings, app);
    if (!origin) continue;
    // Only a warning, since a server often cannot reach its own public name.
    yield await visit(app, origin, 'Check DNS and the proxy.').catch((error: unknown) =>
      warning(`${origin} cannot be reached from here (${fetchFailure(error)}). Check DNS and the proxy.`),
    );
  }
}
