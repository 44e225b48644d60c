import { findChromium } from './find-chromium.mjs';
import { hasCaddy } from './has-caddy.mjs';

export default async function tearDown() {
  await globalThis.postgres?.remove();
  if (!findChromium())
    console.log('\nLeft out the browser tests: they need chromium or google-chrome on the PATH.');
  if (!hasCaddy())
    console.log('\nLeft out the test of the Caddyfile: it needs Linux and Caddy 2.8+ on the PATH.');
  if (!process.env.STOA_TEST_POSTGRES_URL) {
    console.log(
      '\nLeft out the race and replica tests: install PostgreSQL 15+, or set STOA_TEST_POSTGRES_URL.',
    );
  }
}
