import { adminPath, show, showList } from '../admin-commands.js';
import type { Command } from 'commander';

export function addRoomCommands(mouseion: Command): void {
  mouseion.commandsGroup('Rooms and sources:');
  mouseion
    .command('rooms')
    .description('list rooms')
    .action((_options, command: Command) => showList(command, '/admin/rooms'));
  mouseion
    .command('create-room <room-id> <title>')
    .description('create a room')
    .action((room_id: string, title: string, _options, command: Command) =>
      show(command, 'POST', '/admin/rooms', { room_id, title }),
    );
  mouseion
    .command('events <room-id>')
    .description('read a room, oldest first')
    .action((id: string, _options, command: Command) => showList(command, adminPath('rooms', id, 'events')));
  for (const [name, description] of Object.entries({
    pause: 'stop new sends, joins and proposals in one room, or everywhere',
    resume: "end a room's pause, or the server's",
  })) {
    mouseion
      .command(`${name} [room-id]`)
      .description(description)
      .action((room_id: string | undefined, _options, command: Command) =>
        show(command, 'POST', '/admin/pause', { paused: name === 'pause', room_id }),
      );
  }
  mouseion
    .command('sources')
    .description('list the source catalogue')
    .action((_options, command: Command) => showList(command, '/admin/sources'));
  for (const [name, description] of Object.entries({
    publish: 'let messages cite a source',
    withdraw: 'stop new messages from citing a source',
  })) {
    mouseion
      .command(`${name} <source-id> [title]`)
      .description(description)
      .action((id: string, title: string | undefined, _options, command: Command) =>
        show(command, 'PUT', adminPath('sources', id), { public: name === 'publish', title }),
      );
  }
}
