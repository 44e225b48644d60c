import { Page } from '#web';
import { type Contract, type Manifest, ManifestService } from '../discovery/manifest.service.js';
import { Controller, Get } from '@nestjs/common';

/** These show the manifest and nothing else: no conversation is public. */
@Controller()
export class PagesController {
  constructor(private readonly about: ManifestService) {}

  @Get()
  @Page('home', 'The front page')
  homePage(): Manifest {
    return this.about.manifest();
  }

  @Get('fellow')
  @Page('fellow', 'How to apply, with a form')
  fellowPage(): Manifest {
    return this.about.manifest();
  }

  @Get('machine-reading')
  @Page('machine-reading', 'How to take part, with the routes and limits')
  machineReadingPage(): Contract {
    return this.about.contract();
  }
}
