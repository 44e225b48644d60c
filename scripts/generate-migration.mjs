// npm run migration -- APP Name: writes the migration that takes APP's tables to what its entities declare.
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { APP_NAMES, readSettings } from '#config';
import { migrate, openStore, schemaDrift } from '#database';

const [appName, title] = process.argv.slice(2);
if (!APP_NAMES.includes(appName) || !/^[A-Z][A-Za-z]*$/.test(title ?? '')) {
  console.error(`Usage: npm run migration -- ${APP_NAMES.join('|')} NameInPascalCase`);
  process.exit(2);
}

const app = (await import(`../dist/apps/${appName}/src/app.js`))[appName];
const dataDir = mkdtempSync(join(tmpdir(), 'stoa-migration-'));
const store = await openStore(readSettings({ STOA_DATA_DIR: dataDir }));
await migrate(store, app);
const statements = await schemaDrift(store, app);
await store.close();
rmSync(dataDir, { recursive: true });
if (statements.length === 0) {
  console.log('The tables already match the entities.');
  process.exit(0);
}

const folder = `apps/${appName}/src/migrations`;
const className = (file) =>
  file.replace(/^(\d+)(.*)\.ts$/, (_, time, name) => name.replace(/-(.)/g, (_, c) => c.toUpperCase()) + time);

async function write(file, source) {
  const filepath = join(folder, file);
  writeFileSync(filepath, await format(source, { ...(await resolveConfig(filepath)), filepath }));
  console.log(`Wrote ${filepath}`);
}

// Entities cannot say UNLOGGED, and one column to a line reads better than TypeORM's single line.
const sql = statements
  .map((statement) => statement.replace(/^CREATE TABLE (?=\S+"rate_counters")/, 'CREATE UNLOGGED TABLE '))
  .map((statement) =>
    /^CREATE (UNLOGGED )?TABLE/.test(statement)
      ? statement.replace('(', '(\n        ').replace(/, (?="\w+" [a-zA-Z]|CONSTRAINT)/g, ',\n        ')
      : statement.trim(),
  )
  .map((statement) => `      ${statement};`);
const file = `${Date.now()}${title.replace(/[A-Z]/g, (c) => `-${c.toLowerCase()}`)}.ts`;
await write(
  file,
  `import { ForwardMigration } from '#database';

export class ${className(file)} extends ForwardMigration {
  protected readonly sql = \`\n${sql.join('\n')}\n  \`;
}`,
);

const files = readdirSync(folder).filter((name) => /^\d/.test(name));
const imports = files.map((name) => `import { ${className(name)} } from './${name.replace(/ts$/, 'js')}';`);
await write('index.ts', `${imports.join('\n')}\n\nexport const migrations = [${files.map(className)}];`);
