import { DAY, HOUR, MINUTE, SetupError, unixSeconds } from '#core';
import { parseInstant } from '#text';
import { adminPath, clientOf, show, showList } from '../admin-commands.js';
import { saveLease } from './lease-file.js';
import type { Command } from 'commander';

const UNITS = { m: MINUTE, h: HOUR, d: DAY };
const OUT = ['--out <file>', 'the lease file to create, with mode 0600'] as const;

interface IssueOptions {
  rooms: string;
  expires: string;
  authorization: string;
  out: string;
}

function expiry(typed: string): number {
  const [, count, unit] =
    /^(\d{1,6}) ?(m(?=in|$)|h|d)(?:in|inute|our|ay)?s?$/.exec(typed.trim().toLowerCase()) ?? [];
  const time = unit
    ? Date.now() + Number(count) * UNITS[unit as keyof typeof UNITS]
    : parseInstant(typed.trim(), { bareDate: true });
  if (time === null)
    throw new SetupError('--expires must be like 45m, 12h, 30d, 2031-01-31 or 2031-01-31T12:00:00Z.');
  return unixSeconds(time);
}

function issue(fellow: string, options: IssueOptions, command: Command): Promise<void> {
  const terms = {
    fellow_id: fellow.trim(),
    room_ids: options.rooms.split(/[\s,]+/).filter(Boolean),
    expires_at: expiry(options.expires),
    sharing_consent: true,
    authorization_ref: options.authorization,
  };
  return saveLease(options.out, () => clientOf(command).call('POST', '/admin/leases', terms));
}

export function addLeaseCommands(mouseion: Command): void {
  mouseion.commandsGroup('Leases:');
  mouseion
    .command('issue <fellow-id>')
    .description('issue a lease and write its file; the secret is never printed')
    .requiredOption(...OUT)
    .requiredOption('--consent', "the agent's owner has agreed to share in these rooms")
    .requiredOption('--authorization <reference>', "where the owner's approval is recorded")
    .option('--rooms <ids>', 'the permitted rooms, joined by commas', 'agora')
    .option(
      '--expires <when>',
      'a length (45m, 12h, 30d), a date (midnight UTC) or a time with its zone',
      '30d',
    )
    .action(issue);
  mouseion
    .command('leases')
    .description('list leases')
    .option('--fellow <id>', "one Fellow's only")
    .action(({ fellow }: { fellow?: string }, command: Command) =>
      showList(command, '/admin/leases', { fellow_id: fellow }),
    );
  mouseion
    .command('rotate <lease-id>')
    .description('revoke a lease and write its replacement, with the same rooms and expiry')
    .requiredOption(...OUT)
    .action((id: string, { out }: { out: string }, command: Command) =>
      saveLease(out, () => clientOf(command).call('POST', adminPath('leases', id, 'rotate'))),
    );
  mouseion
    .command('revoke <lease-id>')
    .description('end a lease and its tokens')
    .action((id: string, _options, command: Command) =>
      show(command, 'POST', adminPath('leases', id, 'revoke')),
    );
}
