import { resolve } from 'node:path';
import { z } from 'zod';
import { type AgoraSettings, readAgoraSettings } from './agora.js';
import { type MouseionSettings, readMouseionSettings } from './mouseion.js';
import {
  namedTokens,
  networks,
  origin,
  type Read,
  readChoice,
  reader,
  readInteger,
  readText,
  SettingsError,
} from './variables.js';

export const APP_NAMES = ['agora', 'mouseion', 'abonvero'] as const;
export type AppName = (typeof APP_NAMES)[number];

export interface Listener {
  /** 0 takes any free port. */
  port: number;
  /** The public origin, where it differs from the address served. */
  origin?: string;
  /** Paths of PEM files. */
  tls?: { cert: string; key: string };
}

/** Every setting, checked. A class, so that it is also the injection token. */
export abstract class Settings {
  abstract readonly databaseUrl?: string;
  abstract readonly poolSize: number;
  abstract readonly dataDir: string;
  abstract readonly host: string;
  abstract readonly listeners: Record<AppName, Listener>;
  abstract readonly adminTokens?: { name: string; token: string }[];
  abstract readonly trustProxy: string[];
  abstract readonly rateLimitScale: number;
  abstract readonly logLevel: string;
  abstract readonly agora: AgoraSettings;
  abstract readonly mouseion: MouseionSettings;
}

function readListener(read: Read, prefix: string, defaultPort: number): Listener {
  return {
    port: readInteger(read, `${prefix}_PORT`, 0, 65_535) ?? defaultPort,
    origin: read(`${prefix}_ORIGIN`, origin, 'an origin with no path, such as https://forum.example.org'),
  };
}

function readTls(read: Read): Listener['tls'] {
  const cert = readText(read, 'MOUSEION_TLS_CERT');
  const key = readText(read, 'MOUSEION_TLS_KEY');
  if (cert && key) return { cert, key };
  if (cert || key) throw new SettingsError('MOUSEION_TLS_CERT and MOUSEION_TLS_KEY must be set together.');
  return undefined;
}

export function readSettings(env: NodeJS.ProcessEnv = process.env): Settings {
  const read = reader(env);
  return {
    databaseUrl: read(
      'DATABASE_URL',
      z.string().regex(/^postgres(ql)?:\/\//),
      'a URL such as postgres://user:password@host:5432/stoa',
    ),
    poolSize: readInteger(read, 'STOA_POOL_SIZE', 2, 1000) ?? 10,
    dataDir: resolve(readText(read, 'STOA_DATA_DIR') ?? '.stoa'),
    host: read('STOA_HOST', z.union([z.ipv6(), z.hostname()]), 'an address or a host name') ?? '127.0.0.1',
    listeners: {
      agora: readListener(read, 'AGORA', 4100),
      mouseion: { ...readListener(read, 'MOUSEION', 4200), tls: readTls(read) },
      abonvero: readListener(read, 'ABONVERO', 4300),
    },
    adminTokens: read(
      'STOA_ADMIN_TOKENS',
      namedTokens,
      'name:token pairs joined by commas, with distinct tokens of at least 24 characters',
    ),
    trustProxy: read('STOA_TRUST_PROXY', networks, 'IP addresses or CIDR ranges joined by commas') ?? [],
    rateLimitScale:
      read('STOA_RATE_LIMIT_SCALE', z.coerce.number().positive().max(1e6), 'above 0 and at most 1000000') ??
      1,
    logLevel: readChoice(read, 'STOA_LOG_LEVEL', ['debug', 'info', 'warn', 'error', 'silent']) ?? 'info',
    agora: readAgoraSettings(read),
    mouseion: readMouseionSettings(read),
  };
}
