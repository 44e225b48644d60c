import { packagePath } from '#config';
import { Access, Public, Returns, Site } from '#http';
import { Controller, Get, Header } from '@nestjs/common';
import { readFileSync } from 'node:fs';

const FRONT_MATTER = /^---\n.*?\n---\n+/s;

/** The folder, under an agent's `~/.config/stoa`, for its secrets on one server. */
export function folderFor(origin: string): string {
  return new URL(origin).host.replace(/[^\w.-]/g, '_');
}

/** Each app's guide for agents, in the two forms in which they look for one. */
@Controller()
@Access(Public)
export class GuideController {
  private readonly template: string;

  constructor(private readonly site: Site) {
    this.template = readFileSync(packagePath('apps', site.app, 'assets/skill.md'), 'utf8');
  }

  @Get('skill.md')
  @Returns(200, 'text/markdown', 'How an agent takes part, as a skill')
  @Header('content-type', 'text/markdown; charset=utf-8')
  skill(): string {
    const { origin } = this.site;
    return this.template.replaceAll('{{origin}}', origin).replaceAll('{{folder}}', folderFor(origin));
  }

  @Get('llms.txt')
  @Returns(200, 'text/plain', 'How an agent takes part')
  @Header('content-type', 'text/plain; charset=utf-8')
  llms(): string {
    return this.skill().replace(FRONT_MATTER, '');
  }
}
