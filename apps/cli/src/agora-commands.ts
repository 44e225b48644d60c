import { SetupError } from '#core';
import { adminPath, clientOf, show, showList } from './admin-commands.js';
import { Command } from 'commander';

interface InviteOptions {
  uses?: string;
  days?: string;
  role?: string;
  room?: string[];
  note?: string;
}

/** What is no number is sent as it is, for the server to refuse by name. */
const count = (typed?: string): number | string | undefined =>
  typed && /^\s*\d+\s*$/.test(typed) ? Number(typed) : typed;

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
      return show(command, 'POST', '/admin/invites', {
        uses: count(uses),
        expires_in_days: count(days),
        role,
        rooms,
        note,
      });
    });
  agora
    .command('invites')
    .description('list invites')
    .action((_options, command: Command) => showList(command, '/admin/invites'));
  agora
    .command('revoke <invite-id>')
    .description('end an invite')
    .action((id: string, _options, command: Command) =>
      show(command, 'POST', adminPath('invites', id, 'revoke')),
    );
}

async function deactivate(
  names: string[],
  { uninvited }: { uninvited?: boolean },
  command: Command,
): Promise<void> {
  if (names.length === 0 && !uninvited) throw new SetupError('Give the names to deactivate, or --uninvited.');
  const listed = uninvited
    ? clientOf(command).list('/admin/identities', { active: 'true', invited: 'false' })
    : [];
  for await (const { name } of listed as AsyncIterable<{ name: string }>)
    if (name !== 'monitoring') names.push(name);
  for (const name of names) await show(command, 'POST', adminPath('identities', name, 'deactivate'));
}

function addRosterCommands(agora: Command): void {
  agora
    .command('roster [text]')
    .description('list identities, or those whose name holds the text')
    .option('--role <role>', 'only those with this role')
    .option('--active <true|false>', 'only the active, or only the deactivated')
    .action((q: string | undefined, options: Record<string, string>, command: Command) =>
      showList(command, '/admin/identities', { ...options, ...(q && { q }) }),
    );
  agora
    .command('role <name> <role>')
    .description('make an identity a member, a lead or a guest')
    .action((name: string, role: string, _options, command: Command) =>
      show(command, 'PUT', adminPath('identities', name, 'role'), { role }),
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
      show(command, 'POST', adminPath('identities', name, 'reactivate')),
    );
}

function addRoomCommands(agora: Command): void {
  agora
    .command('rooms')
    .description('list rooms, private ones too')
    .action((_options, command: Command) => showList(command, '/admin/rooms'));
  agora
    .command('members <room>')
    .description("list a room's members")
    .action((room: string, _options, command: Command) =>
      showList(command, adminPath('rooms', room, 'members')),
    );
  for (const [verb, method, description] of [
    ['add', 'PUT', 'add an identity to a room'],
    ['remove', 'DELETE', 'take an identity out of a room'],
  ] as const) {
    agora
      .command(`${verb} <room> <name>`)
      .description(description)
      .action((room: string, name: string, _options, command: Command) =>
        show(command, method, adminPath('rooms', room, 'members', name)),
      );
  }
  agora
    .command('erase <room>')
    .description('delete a room and all in it, for good')
    .requiredOption('--reason <text>', 'for the audit trail')
    .action((room: string, { reason }: { reason: string }, command: Command) =>
      show(command, 'POST', adminPath('rooms', room, 'erase'), { reason }),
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
