import { adminTokenPath, type Settings } from '#config';
import { Clock } from '#core';
import { explainAtStart, openStore } from '#database';

import type { AppDefinition } from './app-definition.js';
import { type RunningServer, startServer } from './start-server.js';

export interface Running {
  servers: RunningServer[];
  /** Says where the data lives. */
  database: string;
  close(): Promise<void>;
}

/** Starts apps in this process, on one database. */
export async function startAll(apps: AppDefinition[], settings: Settings): Promise<Running> {
  const store = await openStore(settings);
  const servers: RunningServer[] = [];
  const close = async (): Promise<void> => {
    await Promise.all(servers.map((server) => server.close()));
    await store.close();
  };
  try {
    for (const app of apps) servers.push(await startServer(app, { settings, store, clock: new Clock() }));
  } catch (error) {
    await close();
    throw explainAtStart(error);
  }
  return { servers, database: store.description, close };
}

/** Drains on SIGTERM or SIGINT, and then exits 0. */
export function closeOnSignal(close: () => Promise<void>): void {
  let closing = false;
  const stop = (): void => {
    if (closing) return;
    closing = true;
    // Every acknowledged write has committed, so a database that hangs need not keep us.
    setTimeout(() => process.exit(0), 15_000);
    void close().finally(() => process.exit(0));
  };
  process.on('SIGTERM', stop).on('SIGINT', stop);
}

/** Serves until a signal, and says where. */
export async function serve(apps: AppDefinition[], settings: Settings): Promise<Running> {
  const running = await startAll(apps, settings);
  closeOnSignal(() => running.close());
  const statuses = await Promise.all(
    running.servers.map(async ({ nest }, index) => apps[index]?.status?.(nest)),
  );
  const rows = [
    ...running.servers.map(({ name, url, origin }) => [
      name,
      url === origin ? url : `${url} (public: ${origin})`,
    ]),
    ...statuses.flatMap((status) => Object.entries(status ?? {})),
    ['database', running.database],
    ['admin token', settings.adminTokens ? 'in STOA_ADMIN_TOKENS' : `in ${adminTokenPath(settings)}`],
  ];
  console.log(
    `Stoa is ready.\n${rows.map(([name = '', value]) => `  ${name.padEnd(12)} ${value}`).join('\n')}`,
  );
  return running;
}
