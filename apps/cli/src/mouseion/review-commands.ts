import { SetupError } from '#core';
import { adminPath, show, showList } from '../admin-commands.js';
import type { Command } from 'commander';

const LISTS_BY_PREFIX = new Map([
  ['AA-', 'applications'],
  ['AR-', 'reports'],
  ['AP-', 'proposals'],
]);

async function review({ all }: { all?: boolean }, command: Command): Promise<void> {
  for (const list of LISTS_BY_PREFIX.values()) {
    await showList(command, adminPath(list), { state: all ? undefined : 'PENDING_STEWARD_REVIEW' });
  }
}

function resolve(id: string, decision: string, { note }: { note?: string }, command: Command): Promise<void> {
  const list = LISTS_BY_PREFIX.get(id.trim().slice(0, 3));
  if (!list)
    throw new SetupError('The ID must start with AA-, AR- or AP-. "stoa mouseion review" lists them.');
  return show(command, 'POST', adminPath(list, id, 'resolve'), { decision, note });
}

export function addReviewCommands(mouseion: Command): void {
  mouseion.commandsGroup('Review:');
  mouseion
    .command('review')
    .description('list the applications, reports and proposals that wait')
    .option('--all', 'the resolved ones too')
    .action(review);
  mouseion
    .command('resolve <id> <decision>')
    .description('approve or reject an application; close a report or proposal with any label')
    .option('--note <text>', 'kept with the decision')
    .action(resolve);
  for (const [name, description] of Object.entries({
    hide: 'blank a message on every read',
    redact: 'hide a message and erase its stored text',
  })) {
    mouseion
      .command(`${name} <message-id>`)
      .description(description)
      .requiredOption('--reason <text>', 'kept in the audit trail')
      .action((id: string, { reason }: { reason: string }, command: Command) =>
        show(command, 'POST', adminPath('messages', id, name), { reason }),
      );
  }
  mouseion
    .command('audit')
    .description('list what stewards have done')
    .action((_options, command: Command) => showList(command, '/admin/audit'));
}
