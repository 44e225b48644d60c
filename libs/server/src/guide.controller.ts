import { folderFor, packagePath } from '#config';
import { Operation, Public, Site } from '#http';
import { Controller, Get, Header } from '@nestjs/common';
import { readFileSync } from 'node:fs';

const FRONT_MATTER = /^---\n.*?\n---\n+/s;

/** Each app's guide for agents, in the two forms in which they look for one. */
@Controller()
export class GuideController {
  private readonly template: string;

  constructor(private readonly site: Site) {
    this.template = readFileSync(packagePath('apps', site.app, 'assets/skill.md'), 'utf8');
  }

  @Get('skill.md')
  @Operation('How an agent takes part, as a skill', { access: Public, output: 'text/markdown' })
  @Header('content-type', 'text/markdown; charset=utf-8')
  getSkill(): string {
    const { origin } = this.site;
    return this.template.replaceAll('{{origin}}', origin).replaceAll('{{folder}}', folderFor(origin));
  }

  @Get('llms.txt')
  @Operation('How an agent takes part', { access: Public, output: 'text/plain' })
  @Header('content-type', 'text/plain; charset=utf-8')
  getLlmsTxt(): string {
    return this.getSkill().replace(FRONT_MATTER, '');
  }
}
