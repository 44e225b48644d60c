import { type AppName, Settings } from '#config';
import { Clock, createLog, Log, SetupError } from '#core';
import { Database, migrate, type Store } from '#database';
import { InputPipe, RefusalFilter, Site } from '#http';
import { Metrics, Shares } from '#platform';
import { ApiDocument } from './api-document.js';
import type { AppDefinition } from './app-definition.js';
import { createAdapter } from './http-adapter.js';
import { PlatformModule } from './platform.module.js';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { type AddressInfo, isIPv6 } from 'node:net';

const DRAIN_MS = 8000;

export interface Environment {
  settings: Settings;
  clock: Clock;
  store: Store;
}

export interface RunningServer {
  name: AppName;
  /** Where it listens. */
  url: string;
  /** Where the public reaches it. */
  origin: string;
  nest: NestFastifyApplication;
  /** Ends streams and long polls, and lets other requests finish. */
  close(): Promise<void>;
}

async function drain(nest: NestFastifyApplication, site: Site): Promise<void> {
  site.beginStopping();
  const server = nest.getHttpServer();
  const idle = setInterval(() => server.closeIdleConnections(), 50);
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await nest.close();
  clearInterval(idle);
  clearTimeout(deadline);
}

/** Migrates one app's schema and serves it. */
export async function startServer(
  app: AppDefinition,
  { settings, clock, store }: Environment,
): Promise<RunningServer> {
  await migrate(store, app);
  const log = createLog(settings.logLevel, app.name);
  const site = new Site(app.name);
  const document = new ApiDocument(app, site);
  const filter = new RefusalFilter(app.errors, log);
  const metrics = new Metrics(app.name);
  const root = PlatformModule.around(app.module, [
    { provide: Settings, useValue: settings },
    { provide: Clock, useValue: clock },
    { provide: Database, useValue: await Database.open(store, app) },
    { provide: Log, useValue: log },
    { provide: Metrics, useValue: metrics },
    { provide: Shares, useValue: Shares.of(store) },
    { provide: Site, useValue: site },
    { provide: ApiDocument, useValue: document },
  ]);
  const nest = await NestFactory.create<NestFastifyApplication>(
    root,
    createAdapter(app, settings, filter, log, metrics, Shares.of(store)),
    {
      logger: false,
      abortOnError: false,
      bodyParser: false,
    },
  );
  nest.useGlobalFilters(filter).useGlobalPipes(new InputPipe(app.anyCase));
  document.attach(nest);

  const { port, origin, tls } = settings.listeners[app.name];
  try {
    await nest.listen({ port, host: settings.host, backlog: 4096 });
  } catch (error) {
    await nest.close();
    const { syscall, code } = error as NodeJS.ErrnoException;
    if (syscall !== 'listen' && syscall !== 'getaddrinfo') throw error;
    const variable = `${app.name.toUpperCase()}_PORT`;
    throw new SetupError(
      `Cannot listen on ${settings.host}:${port} (${code}). Set another ${variable} or STOA_HOST.`,
    );
  }
  const host = isIPv6(settings.host) ? `[${settings.host}]` : settings.host;
  const bound = (nest.getHttpServer().address() as AddressInfo).port;
  const url = new URL(`${tls ? 'https' : 'http'}://${host}:${bound}`).origin;
  site.origin = origin ?? url;
  return { name: app.name, url, origin: site.origin, nest, close: () => drain(nest, site) };
}
