import type { Settings } from '#config';
import { DAY } from '#core';
import { createPrivateKey, X509Certificate } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { join } from 'node:path';

export interface CertificatePaths {
  cert: string;
  key: string;
}

export function localCertificatePaths({ dataDir }: Settings): CertificatePaths {
  return { cert: join(dataDir, 'tls-cert.pem'), key: join(dataDir, 'tls-key.pem') };
}

function hostsOf({ host, listeners }: Settings): string[] {
  const { origin } = listeners.mouseion;
  const publicHosts = origin ? [new URL(origin).hostname.replace(/[[\]]/g, '')] : [];
  return [...new Set(['localhost', '127.0.0.1', '::1', host, ...publicHosts])];
}

function stillServes(paths: CertificatePaths, hosts: string[]): boolean {
  try {
    const certificate = new X509Certificate(readFileSync(paths.cert));
    return (
      certificate.checkPrivateKey(createPrivateKey(readFileSync(paths.key))) &&
      Date.parse(certificate.validTo) > Date.now() + 30 * DAY &&
      hosts.every((host) => (isIP(host) ? certificate.checkIP(host) : certificate.checkHost(host)))
    );
  } catch {
    return false;
  }
}

/** Keeps the pair in the data folder for as long as it serves, since clients have been told to trust it. */
export async function ensureLocalCertificate(settings: Settings): Promise<CertificatePaths> {
  const paths = localCertificatePaths(settings);
  const hosts = hostsOf(settings);
  if (stillServes(paths, hosts)) return paths;

  const { generate } = await import('selfsigned');
  const pair = await generate([{ name: 'commonName', value: 'Stoa local certificate' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    notBeforeDate: new Date(Date.now() - DAY),
    notAfterDate: new Date(Date.now() + 365 * DAY),
    extensions: [
      // Not an authority, so trusting it vouches for these hosts and for nothing else.
      { name: 'basicConstraints', cA: false, critical: true },
      { name: 'extKeyUsage', serverAuth: true },
      {
        name: 'subjectAltName',
        altNames: hosts.map((host) => (isIP(host) ? { type: 7, ip: host } : { type: 2, value: host })),
      },
    ],
  });
  mkdirSync(settings.dataDir, { recursive: true, mode: 0o700 });
  writeFileSync(paths.key, pair.private, { mode: 0o600 });
  writeFileSync(paths.cert, pair.cert);
  return paths;
}
