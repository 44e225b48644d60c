import { type Send, sender } from '#clients';
import type { AppName } from '#config';

/** The running apps, and the voice that says what happens in them. */
export class Stage {
  private scenes = 0;

  constructor(
    readonly origins: Record<AppName, string>,
    readonly adminToken: string,
  ) {}

  sender(app: AppName): Send {
    return sender(this.origins[app]);
  }

  scene(title: string): void {
    console.log(`\n${++this.scenes}. ${title}`);
  }

  /** Outcomes in a line come from the server's replies, never from the script. */
  say(line: string): void {
    console.log(`   ${line}`);
  }
}
