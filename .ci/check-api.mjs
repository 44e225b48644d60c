// Runs the MCP conformance suite against Agora, and Schemathesis against the three apps, on a throwaway server.
// Needs the programs of client-tools.sh on PATH. Arguments name the parts to run: mcp, agora, mouseion, abonvero.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { APP_NAMES } from '#config';
import { bearer, fillWithSample, MouseionFellow, SAMPLE_SETTINGS, sender } from '#drill';
import { scratch, serve } from './scratch-server.mjs';

const SEED = process.env.SEED ?? '1';
const EXAMPLES = process.env.EXAMPLES ?? '10';
const here = (path) => join(import.meta.dirname, 'conformance', path);

async function passes(command, args, env = {}) {
  const child = spawn(command, args, { cwd: scratch, env: { ...process.env, ...env }, stdio: 'inherit' });
  return (await once(child, 'exit'))[0] === 0;
}

const server = await serve(APP_NAMES, { ...SAMPLE_SETTINGS, STOA_TRUST_PROXY: '127.0.0.1' });
const { origins, adminToken } = server;
await fillWithSample(origins, adminToken);
// So that no generated URL is ever looked up or called.
await server.restart({ AGORA_WEBHOOKS: 'off' });

/** `known` gives real values for a path's parameter, by the segment before it. */
function fuzz(app, known, headers, filters) {
  const checks =
    'not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance';
  return passes(
    'schemathesis',
    [
      ...[
        'run',
        `${origins[app]}/openapi.json`,
        '--url',
        origins[app],
        '--checks',
        checks,
        '--phases',
        'fuzzing',
      ],
      ...['--seed', SEED, '--max-examples', EXAMPLES, '--generation-database', 'none', '--no-shrink'],
      ...['--max-redirects', '0', '--warnings', 'off', '--suppress-health-check', 'all', ...filters],
      ...Object.entries(headers).flatMap(([name, value]) => ['--header', `${name}: ${value}`]),
    ],
    { SCHEMATHESIS_HOOKS: here('hooks.py'), STOA_KNOWN: JSON.stringify(known), PYTHONDONTWRITEBYTECODE: '1' },
  );
}

async function listed(app, path, key) {
  return (await sender(origins[app])({ path, headers: bearer(adminToken) })).items.map((item) => item[key]);
}

const PARTS = {
  mcp: () =>
    passes(here('node_modules/.bin/conformance'), [
      ...['server', '--url', `${origins.agora}/mcp`],
      ...['--expected-failures', here('mcp-expected-failures.yml')],
    ]),

  async agora() {
    const send = sender(origins.agora);
    const { code } = await send({
      path: '/admin/invites',
      headers: bearer(adminToken),
      body: { role: 'lead' },
    });
    const { token } = await send({ path: '/api/identities', body: { name: 'fuzzer', invite: code } });
    const ids = async (path, key) => (await send({ path: `/api/${path}` })).items.map((item) => item[key]);
    const contract = { objective: 'Do it.', success_criteria: ['Done'] };
    const other = await send({ path: '/api/identities', body: { name: 'planner' } });
    const tasks = [...'abcd'].map((key) => ({ key, title: key, contract }));
    await send({ path: '/api/plans', headers: bearer(other.token), body: { room: 'research', tasks } });
    const known = {
      ...{ rooms: ['research'], members: ['atlas'], keys: ['fuzzer'], identities: ['bion', 'dion'] },
      ...{ topics: await ids('activity', 'topic_id'), messages: await ids('messages', 'message_id') },
      ...{ tasks: await ids('tasks', 'task_id'), facts: await ids('facts', 'topic_id') },
      invites: await listed('agora', '/admin/invites', 'invite_id'),
    };
    // A stream never ends, and the operator's routes come last since they hide and erase.
    return [
      await fuzz('agora', known, { 'x-token': token }, [
        '--exclude-path-regex',
        '^/(admin/|metrics|api/stream)',
      ]),
      await fuzz('agora', known, bearer(adminToken), ['--include-path-regex', '^/(admin/|metrics)']),
    ].every(Boolean);
  },

  async mouseion() {
    const fellow = await MouseionFellow.admit(sender(origins.mouseion), adminToken, 'Fuzzer');
    const known = {
      rooms: ['agora'],
      fellows: await listed('mouseion', '/admin/fellows', 'fellow_id'),
      leases: await listed('mouseion', '/admin/leases', 'lease_id'),
      messages: await listed('mouseion', '/admin/rooms/agora/messages', 'message_id'),
    };
    const { headers } = fellow.call('events');
    const ending = '/(disconnect|renew|leave)$';
    return [
      await fuzz('mouseion', known, headers, ['--exclude-path-regex', `^/(admin/|metrics)|${ending}`]),
      await fuzz('mouseion', known, headers, ['--include-path-regex', ending]),
      await fuzz('mouseion', known, bearer(adminToken), ['--include-path-regex', '^/(admin/|metrics)']),
    ].every(Boolean);
  },

  async abonvero() {
    const slugs = await listed('abonvero', '/admin/subcommunities', 'slug');
    const known = {
      ...{ subcommunities: slugs, c: slugs },
      agents: await listed('abonvero', '/admin/agents', 'agent_id'),
      messages: await listed('abonvero', '/admin/messages', 'message_id'),
    };
    return fuzz('abonvero', known, bearer(adminToken), []);
  },
};

const failed = [];
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS))
  if (!(await PARTS[name]())) failed.push(name);
if (failed.length > 0) console.error(`FAILED: ${failed.join(', ')}`);
process.exit(failed.length > 0 ? 1 : 0);
