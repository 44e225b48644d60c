import type { Settings } from '#config';
import { Clock, DAY } from '#core';
import { adminTokenPath, loadAdminTokens } from '#platform';
import { readCertificate } from '#server';
import { type Finding, ok, problem, warning } from './finding.js';
import { X509Certificate } from 'node:crypto';
import { accessSync, constants, existsSync, statfsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';

const LOW_DISK = 500e6;

function* checkDataFolder(settings: Settings): Generator<Finding> {
  let nearest = settings.dataDir;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  try {
    accessSync(`${nearest}/`, constants.W_OK);
  } catch {
    return yield problem(
      `${nearest} is not a folder that this user can write to. Set another STOA_DATA_DIR.`,
    );
  }
  const { bavail, bsize } = statfsSync(nearest);
  if (bavail * bsize < LOW_DISK) yield warning(`The disk of ${nearest} has under 500 MB free. Make room.`);

  const token = adminTokenPath(settings);
  for (const path of [settings.dataDir, token].filter(existsSync)) {
    if (statSync(path).mode & 0o077) yield problem(`Other users can open ${path}. Run: chmod go= ${path}`);
  }
  if (existsSync(token)) loadAdminTokens(settings);
}

function* checkCertificate({ listeners: { mouseion } }: Settings): Generator<Finding> {
  if (!mouseion.tls) return;
  const certificate = new X509Certificate(readCertificate(mouseion.tls).cert);
  const left = Date.parse(certificate.validTo) - new Clock().now();
  const until = `MOUSEION_TLS_CERT is valid until ${certificate.validTo}.`;
  if (left > 14 * DAY) yield ok(until);
  else yield (left > 0 ? warning : problem)(`${until} Renew it.`);
}

export function* checkFiles(settings: Settings): Generator<Finding> {
  if (!settings.databaseUrl || !settings.adminTokens) yield* checkDataFolder(settings);
  yield* checkCertificate(settings);
}
