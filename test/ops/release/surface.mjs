// Lists what a version offers, one fact a line, so that two versions compare as sets.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { exchange } from '#drill';

function resolved(node, document) {
  if (!node?.$ref) return node;
  const [, ...keys] = node.$ref.split('/');
  return resolved(
    keys.reduce((parent, key) => parent[key], document),
    document,
  );
}

/** Each field's path, with its type and fixed values. Alternatives and references are looked through. */
function fields(node, document, path, ancestors = []) {
  const schema = resolved(node, document);
  if (!schema || ancestors.includes(schema)) return [];
  const within = (inner, at) => fields(inner, document, at, [...ancestors, schema]);
  const values = schema.enum ?? ('const' in schema ? [schema.const] : []);
  const types = [schema.type ?? []].flat().filter((type) => !['null', 'object', 'array'].includes(type));
  return [
    path,
    ...types.map((type) => `${path}: ${type === 'integer' ? 'number' : type}`),
    ...values.filter((value) => value !== null).map((value) => `${path} = ${value}`),
    ...['allOf', 'anyOf', 'oneOf'].flatMap((key) => schema[key] ?? []).flatMap((each) => within(each, path)),
    ...within(schema.items, `${path}[]`),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, each]) => within(each, `${path}.${name}`)),
  ];
}

const demands = (schema, document) =>
  (resolved(schema, document)?.required ?? []).map((name) => `needs ${name}`);

function operationFacts(method, operation, document) {
  const parameters = (operation.parameters ?? [])
    .map((parameter) => resolved(parameter, document))
    .filter((parameter) => parameter.in !== 'path')
    // It was listed on reads too, where it never meant anything.
    .filter(({ name }) => method !== 'get' || name !== 'Idempotency-Key');
  const body = resolved(operation.requestBody, document)?.content ?? {};
  return [
    ...parameters.flatMap(({ name, schema = {}, required, in: place }) => [
      ...fields(schema, document, `${place} ${place === 'header' ? name.toLowerCase() : name}`),
      ...(required ? [`needs ${name}`] : []),
    ]),
    ...Object.keys(body).map((type) => `takes ${type}`),
    ...fields(body['application/json']?.schema, document, 'body'),
    ...demands(body['application/json']?.schema, document),
    ...Object.entries(operation.responses)
      .filter(([status]) => status !== 'default')
      .flatMap(([status, response]) =>
        Object.entries(resolved(response, document).content ?? {}).flatMap(([type, { schema }]) =>
          type === 'application/json' ? fields(schema, document, status) : [`${status} ${type}`],
        ),
      ),
  ];
}

export const operationsOf = (document) =>
  Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ method, path, operation })),
  );

export const openApi = async (origin) => JSON.parse((await exchange(origin, { path: '/openapi.json' })).text);

export const mcpCall = (method, params, token) => ({
  path: '/mcp',
  headers: {
    accept: 'application/json, text/event-stream',
    ...(token && { authorization: `Bearer ${token}` }),
  },
  body: { jsonrpc: '2.0', id: 1, method, params },
});

/** The result in a reply from /mcp, which is JSON or one server-sent event. */
export const mcpResult = (text) => JSON.parse(/^data: (.*)$/m.exec(text)?.[1] ?? text).result;

/** By operation: an app's routes, and Agora's tools. `results` has the whole schemas of tools that list them in short. */
export async function servedSurface(app, origin, results = {}) {
  const document = await openApi(origin);
  const entries = operationsOf(document).map(({ method, path, operation }) => [
    `${method.toUpperCase()} ${path.replace(/\{\w+\}/g, '{}')}`,
    operationFacts(method, operation, document),
  ]);
  entries.push(['refusals', fields(document.components.schemas.Error, document, 'error')]);
  if (app === 'agora') {
    const { tools } = mcpResult((await exchange(origin, mcpCall('tools/list', {}))).text);
    for (const { name, inputSchema: input, outputSchema } of tools) {
      const output = results[name] ?? outputSchema;
      const facts = [
        ...fields(input, input, 'in'),
        ...demands(input, input),
        ...fields(output, output, 'out'),
      ];
      entries.push([`tool ${name}`, facts]);
    }
  }
  return Object.fromEntries(entries.map(([name, facts]) => [name, [...new Set(facts)]]));
}

// Runs in the checkout, where the program describes its commands instead of running one.
const DESCRIBE = `
  import { Command } from 'commander';
  import { settingNames } from '#config';
  const describe = (command, name) => [
    [name, [
      ...command.registeredArguments.flatMap(({ required, argChoices = [] }, index) =>
        ['argument ' + index, ...argChoices.map((choice) => 'choice ' + choice), ...(required ? ['needs ' + index] : [])]),
      ...command.options.flatMap(({ short, long, mandatory }) => [short ?? [], long, mandatory ? 'needs ' + long : []].flat()),
    ]],
    ...command.commands.flatMap((each) => describe(each, name + ' ' + each.name())),
  ];
  Command.prototype.parseAsync = async function () {
    console.log(JSON.stringify({ ...Object.fromEntries(describe(this, 'stoa')), settings: settingNames() }));
  };
  await import('./bin/stoa.js');`;

/** The commands, flags and settings of a built checkout. */
export async function commandSurface(cwd) {
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', DESCRIBE], {
    cwd,
  });
  return JSON.parse(stdout);
}

/** What a client of the earlier version would miss, or would now have to send. */
export function losses(earlier, current) {
  const isDemand = (fact) => fact.startsWith('needs ');
  return Object.entries(earlier).flatMap(([name, facts]) => {
    const now = current[name];
    if (!now) return [`${name} is gone`];
    return [
      ...facts.filter((fact) => !isDemand(fact) && !now.includes(fact)).map((fact) => `${name} lost ${fact}`),
      ...now.filter((fact) => isDemand(fact) && !facts.includes(fact)).map((fact) => `${name} now ${fact}`),
    ];
  });
}
