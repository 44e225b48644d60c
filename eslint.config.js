import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const root = import.meta.dirname;
const SERVERS = ['agora', 'mouseion', 'abonvero'];
const TESTS = ['**/*.spec.ts', 'test/**'];

// A folder of an app may import its own layer and those before it.
const AGORA_LAYERS = [
  ['common', 'migrations', 'access', 'operations'],
  ['identities', 'writes', 'events', 'rooms', 'sanctions', 'notifications'],
  ['messages', 'files'],
  ['inbox', 'topics', 'mail', 'search', 'feeds'],
  ['tasks', 'facts', 'rendezvous'],
  ['moderation', 'directory', 'webhooks'],
  ['posting', 'check-in', 'team', 'web', 'mcp', 'a2a'],
];

const MOUSEION_LAYERS = [
  ['common', 'migrations', 'kit'],
  ['fellows', 'log', 'sources'],
  ['rooms'],
  ['leases'],
  ['tokens'],
  ['events', 'membership', 'review', 'sends'],
  ['discovery', 'oversight'],
  ['web'],
];
const ABONVERO_LAYERS = [
  ['common', 'migrations', 'endpoint'],
  ['envelopes'],
  ['agents', 'subcommunities'],
  ['messages'],
  ['reports', 'snapshot'],
  ['review', 'web'],
];

const inAgora = (folder) => `apps/agora/src/${folder}`;

function zonesOf(app, layers) {
  const list = `${app.toUpperCase()}_LAYERS`;
  const within = (folder) => `apps/${app}/src/${folder}`;
  const unlisted = readdirSync(join(root, within('')), { withFileTypes: true }).find(
    (entry) => entry.isDirectory() && !layers.flat().includes(entry.name),
  );
  if (unlisted) throw new Error(`Add ${within(unlisted.name)} to ${list} in eslint.config.js.`);
  return layers.slice(0, -1).map((layer, index) => ({
    target: layer.map(within),
    from: layers
      .slice(index + 1)
      .flat()
      .map(within),
    message: `A folder imports only its own layer and earlier ones; see ${list}.`,
  }));
}

const layerZones = [
  ...zonesOf('agora', AGORA_LAYERS),
  ...zonesOf('mouseion', MOUSEION_LAYERS),
  ...zonesOf('abonvero', ABONVERO_LAYERS),
];

const appZones = [
  { target: ['libs', 'config'], from: 'apps', message: 'Libs and config never import apps.' },
  ...SERVERS.map((app) => ({
    target: `apps/${app}`,
    from: 'apps',
    except: [app],
    message: 'Only apps/cli imports other apps.',
  })),
];

const testingZone = {
  target: ['apps', 'libs', 'config', 'bench'],
  from: ['libs/testing', 'test'],
  message: 'Production code never imports test code.',
};

const zones = (...list) => ({ 'import-x/no-restricted-paths': ['error', { basePath: root, zones: list }] });

// `#name` and a relative path resolve to the same file, so this rule reads the specifier instead.
const specifiers = (regex) => ({
  'no-restricted-imports': [
    'error',
    {
      paths: [{ name: '@nestjs/common', importNames: ['forwardRef'], message: 'Break the cycle instead.' }],
      patterns: [{ regex, message: 'Import a lib as #name.' }],
    },
  ],
});
const libNames = readdirSync(join(root, 'libs')).join('|');

const GO_ROUND = 'Select from readable(audience): see apps/agora/src/access.';
const GUARDED_TABLES = String.raw`/agora"?\."?(messages|topics|rooms|events)\b/`;
const accessRule = [
  {
    selector: `TemplateElement[value.raw=${GUARDED_TABLES}], Literal[value=${GUARDED_TABLES}]`,
    message: GO_ROUND,
  },
  {
    selector:
      'CallExpression[callee.property.name="repository"] > Identifier[name=/^(Message|Topic|Room|LoggedEvent)$/]',
    message: GO_ROUND,
  },
];

const SQL_TEXT = String.raw`/^[\s(]*(SELECT|WITH|INSERT INTO|DELETE FROM|UPDATE)\s/`;
const sqlInRepositories = {
  create(context) {
    const report = (node) => context.report({ node, message: 'SQL belongs in a *.repository.ts file.' });
    return {
      'CallExpression[callee.property.name=/^(query|prepared|repository|getRepository)$/]': report,
      'CallExpression[callee.object.name="tx"][callee.property.name=/^(send|last)$/]': report,
      [`TemplateElement[value.raw=${SQL_TEXT}], Literal[value=${SQL_TEXT}]`]: report,
    };
  },
};

export default defineConfig(
  globalIgnores(['dist', '.cache', '.stoa', 'clients/typescript/{dist,src/schema.ts}']),
  js.configs.recommended,
  { files: ['**/*.ts'], extends: [tseslint.configs.recommended] },
  {
    languageOptions: { globals: globals.node },
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.js', '.mjs'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts'] },
      'import-x/ignore': ['node_modules'],
      'import-x/resolver-next': [
        createNodeResolver({
          extensionAlias: { '.js': ['.ts', '.js'] },
          conditionNames: ['stoa-source', 'node', 'import', 'default'],
        }),
      ],
    },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'max-lines': ['error', 300],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      ...specifiers(String.raw`^\.\.?/(.*/)?(libs/|(${libNames})/src/)`),
      ...zones(...appZones, ...layerZones, testingZone),
    },
  },
  {
    files: ['**/*.ts'],
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    // Only the rules that catch a lost `await` pay for type information.
    files: ['{apps,libs,config,bench}/**/*.ts'],
    ignores: TESTS,
    languageOptions: { parserOptions: { project: 'tsconfig.build.json', tsconfigRootDir: root } },
    rules: {
      '@typescript-eslint/await-thenable': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
    },
  },
  {
    files: ['{apps,libs}/*/src/**/*.ts'],
    // libs/database is what runs SQL, and Agora's access rule is SQL for repositories to select from.
    ignores: [
      ...TESTS,
      '**/*.repository.ts',
      '**/migrations/**',
      'libs/{database,drill,testing}/**',
      inAgora('access/**'),
    ],
    plugins: { stoa: { rules: { 'sql-in-repositories': sqlInRepositories } } },
    rules: { 'stoa/sql-in-repositories': 'error' },
  },
  {
    // Only the rule itself, and the statements that change these tables, may name them.
    files: [inAgora('**/*.ts')],
    ignores: ['access/**', 'migrations/**', '{messages,rooms,events}/{append,changes}.repository.ts'].map(
      inAgora,
    ),
    rules: { 'no-restricted-syntax': ['error', ...accessRule] },
  },
  {
    files: ['{apps,libs}/*/browser/**'],
    languageOptions: { globals: globals.browser, parserOptions: { project: 'tsconfig.browser.json' } },
    rules: {
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
          property,
          message: "Build elements with h(), which keeps users' text as text.",
        })),
      ],
    },
  },
  {
    files: [...TESTS, 'libs/testing/**'],
    languageOptions: { globals: globals.jest },
    rules: {
      '@typescript-eslint/no-explicit-any': 'off',
      'no-restricted-properties': [
        'error',
        ...['describe', 'it', 'test'].flatMap((object) =>
          ['only', 'skip'].map((property) => ({ object, property })),
        ),
      ],
      ...zones(...appZones),
    },
  },
);
