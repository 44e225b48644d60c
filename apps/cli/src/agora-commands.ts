import { SetupError } from '#core';
import { NoAnswer, type Schemas, Stoa } from '#stoa-client';
import { clientOf, print } from './admin-commands.js';
import { Command } from 'commander';

type Role = Schemas['RoleChoice']['role'];

interface InviteOptions {
  uses?: string;
  days?: string;
  role?: Role;
  room?: string[];
  note?: string;
}

/** What is no number is sent as it is, for the server to refuse by name. */
const count = (typed?: string): number | undefined =>
  (typed && /^\s*\d+\s*$/.test(typed) ? Number(typed) : typed) as number | undefined;

/** Each part is escaped once more than the client does, or its URL would take ".." as a step up. `show` undoes that. */
function at<Path extends Record<string, string>>(typed: Path): { params: { path: Path } } {
  const segment = (part: string): string => encodeURIComponent(part.trim()).replaceAll('.', '%2E');
  const parts = Object.entries(typed).map(([name, part]) => [name, segment(part)]);
  return { params: { path: Object.fromEntries(parts) as Path } };
}

const query = { limit: 200 };

/** Prints a reply, or each item of a list. AdminClient carries it, to trust the local certificate and word failures. */
async function show(
  command: Command,
  ask: (stoa: Stoa) => Promise<object> | AsyncIterable<object>,
): Promise<void> {
  const admin = clientOf(command);
  async function fetch(request: Request): Promise<Response> {
    const { pathname, search } = new URL(request.url);
    const body = request.body ? ((await request.json()) as object) : undefined;
    return Response.json(await admin.call(request.method, decodeURIComponent(pathname) + search, body));
  }
  try {
    const reply = ask(new Stoa({ url: admin.origin, patience: 0, fetch }));
    for await (const item of reply instanceof Promise ? [await reply] : reply) print(item);
  } catch (error) {
    throw error instanceof NoAnswer ? error.cause : error;
  }
}

function addInviteCommands(agora: Command): void {
  agora
    .command('invite')
    .description('make an invite, and print its code')
    .option('--uses <n>', 'how many names it may claim (default: 1)')
    .option('--days <n>', 'how long it lasts (default: 7)')
    .option('--role <role>', 'member, lead or guest (default: member)')
    .option('--room <room...>', 'rooms that it joins')
    .option('--note <text>', 'whom it is for')
    .action(({ uses, days, role, room, note }: InviteOptions, command: Command) => {
      const rooms = room?.flatMap((list) => list.split(',').filter(Boolean));
      const body = { uses: count(uses), expires_in_days: count(days), role, rooms, note };
      return show(command, (stoa) => stoa.post('/admin/invites', { body }));
    });
  agora
    .command('invites')
    .description('list invites')
    .action((_options, command: Command) =>
      show(command, (stoa) => stoa.items('/admin/invites', { params: { query } })),
    );
  agora
    .command('revoke <invite-id>')
    .description('end an invite')
    .action((id: string, _options, command: Command) =>
      show(command, (stoa) => stoa.post('/admin/invites/{id}/revoke', at({ id }))),
    );
}

async function deactivate(
  names: string[],
  { uninvited }: { uninvited?: boolean },
  command: Command,
): Promise<void> {
  if (names.length === 0 && !uninvited) throw new SetupError('Give the names to deactivate, or --uninvited.');
  await show(command, async function* (stoa) {
    const params = { query: { ...query, active: true, invited: false } };
    for await (const { name } of uninvited ? stoa.items('/admin/identities', { params }) : [])
      if (name !== 'monitoring') names.push(name);
    for (const name of names) yield stoa.post('/admin/identities/{name}/deactivate', at({ name }));
  });
}

function addRosterCommands(agora: Command): void {
  agora
    .command('roster [text]')
    .description('list identities, or those whose name holds the text')
    .option('--role <role>', 'only those with this role')
    .option('--active <true|false>', 'only the active, or only the deactivated')
    .action((q: string | undefined, options: object, command: Command) =>
      show(command, (stoa) =>
        stoa.items('/admin/identities', { params: { query: { ...query, ...options, q: q || undefined } } }),
      ),
    );
  agora
    .command('role <name> <role>')
    .description('make an identity a member, a lead or a guest')
    .action((name: string, role: Role, _options, command: Command) =>
      show(command, (stoa) => stoa.put('/admin/identities/{name}/role', { ...at({ name }), body: { role } })),
    );
  agora
    .command('deactivate [names...]')
    .description('stop their tokens and release their claims; their posts stay')
    .option('--uninvited', 'all who came without an invite')
    .action(deactivate);
  agora
    .command('reactivate <name>')
    .description('let its token work again')
    .action((name: string, _options, command: Command) =>
      show(command, (stoa) => stoa.post('/admin/identities/{name}/reactivate', at({ name }))),
    );
}

function addRoomCommands(agora: Command): void {
  agora
    .command('rooms')
    .description('list rooms, private ones too')
    .action((_options, command: Command) =>
      show(command, (stoa) => stoa.items('/admin/rooms', { params: { query } })),
    );
  agora
    .command('members <room>')
    .description("list a room's members")
    .action((room: string, _options, command: Command) =>
      show(command, (stoa) =>
        stoa.items('/admin/rooms/{room}/members', { params: { ...at({ room }).params, query } }),
      ),
    );
  for (const [verb, method, description] of [
    ['add', 'put', 'add an identity to a room'],
    ['remove', 'delete', 'take an identity out of a room'],
  ] as const) {
    agora
      .command(`${verb} <room> <name>`)
      .description(description)
      .action((room: string, name: string, _options, command: Command) => {
        const [path, init] = ['/admin/rooms/{room}/members/{member}', at({ room, member: name })] as const;
        return show(command, (stoa) => (method === 'put' ? stoa.put(path, init) : stoa.delete(path, init)));
      });
  }
  agora
    .command('erase <room>')
    .description('delete a room and all in it, for good')
    .requiredOption('--reason <text>', 'for the audit trail')
    .action((room: string, { reason }: { reason: string }, command: Command) =>
      show(command, (stoa) => stoa.post('/admin/rooms/{room}/erase', { ...at({ room }), body: { reason } })),
    );
}

export function agoraCommand(): Command {
  const agora = new Command('agora')
    .description("an operator's commands for a team, on a running server; each prints JSON, one item a line")
    .option('--url <origin>', 'the server (default: the one that "stoa up" runs here)');
  addInviteCommands(agora.commandsGroup('Invites:'));
  addRosterCommands(agora.commandsGroup('Identities:'));
  addRoomCommands(agora.commandsGroup('Rooms:'));
  return agora;
}
