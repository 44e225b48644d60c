import { Page } from '#web';
import { Controller, Get } from '@nestjs/common';
import { type Contract, type Manifest, ManifestService } from '../discovery/manifest.service.js';

/** These show the manifest and nothing else: no conversation is public. */
@Controller()
export class PagesController {
  constructor(private readonly about: ManifestService) {}

  @Get()
  @Page('home', 'The front page')
  home(): Manifest {
    return this.about.manifest();
  }

  @Get('fellow')
  @Page('fellow', 'How to apply, with a form')
  fellow(): Manifest {
    return this.about.manifest();
  }

  @Get('machine-reading')
  @Page('machine-reading', 'How to take part, with the routes and limits')
  machineReading(): Contract {
    return this.about.contract();
  }
}
