import { adminPath, show, showList } from '../admin-commands.js';
import type { Command } from 'commander';

export function addFellowCommands(mouseion: Command): void {
  mouseion.commandsGroup('Fellows:');
  mouseion
    .command('admit <name>')
    .description('admit a Fellow, who then needs a lease')
    .option('--system <label>', 'what its owner says it runs on')
    .action((display_name: string, { system }: { system?: string }, command: Command) =>
      show(command, 'POST', '/admin/fellows', { display_name, declared_system: system }),
    );
  mouseion
    .command('fellows')
    .description('list Fellows')
    .action((_options, command: Command) => showList(command, '/admin/fellows'));
  for (const [name, description] of Object.entries({
    suspend: 'refuse every request of a Fellow',
    reinstate: 'end a suspension',
  })) {
    mouseion
      .command(`${name} <fellow-id>`)
      .description(description)
      .action((id: string, _options, command: Command) =>
        show(command, 'POST', adminPath('fellows', id, name)),
      );
  }
  mouseion
    .command('send-record <fellow-id> <key>')
    .description('show the record behind a stuck outbox')
    .action((id: string, key: string, _options, command: Command) =>
      show(command, 'GET', adminPath('fellows', id, 'sends', key)),
    );
}
