export default async function tearDown() {
  await globalThis.postgres?.remove();
  if (!process.env.STOA_TEST_POSTGRES_URL) {
    console.log(
      '\nLeft out the race and replica tests: install PostgreSQL 15+, or set STOA_TEST_POSTGRES_URL.',
    );
  }
}
