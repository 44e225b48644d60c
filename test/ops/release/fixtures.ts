import { packagePath } from '#config';
import { readdirSync, readFileSync } from 'node:fs';

export const RELEASES = readdirSync(packagePath('test/ops/fixtures'));

export const fixturePath = (version: string, name: string): string =>
  packagePath('test/ops/fixtures', version, name);

export const readFixture = (version: string, name: string): string =>
  readFileSync(fixturePath(version, name), 'utf8');
