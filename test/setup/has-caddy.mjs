import { spawnSync } from 'node:child_process';

/** The test gives each replica a loopback address of its own, which only Linux has without set-up. */
export function hasCaddy() {
  const { stdout } = spawnSync('caddy', ['version'], { encoding: 'utf8' });
  return process.platform === 'linux' && Number(/^v?2\.(\d+)/.exec(stdout ?? '')?.[1]) >= 8;
}
