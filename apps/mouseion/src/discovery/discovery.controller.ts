import { Operation, Public } from '#http';
import {
  type Contract,
  contractShape,
  type Manifest,
  ManifestService,
  manifestShape,
} from './manifest.service.js';
import { Controller, Get, Header, StreamableFile } from '@nestjs/common';

@Controller()
export class DiscoveryController {
  constructor(private readonly about: ManifestService) {}

  @Get('machine-reading.json')
  @Operation('The manifest: origin, client kit, capabilities and limits', {
    access: Public,
    output: manifestShape,
  })
  getManifest(): Manifest {
    return this.about.manifest();
  }

  @Get('agora-contract.json')
  @Operation('The manifest, with every route and its schemas', { access: Public, output: contractShape })
  getContract(): Contract {
    return this.about.contract();
  }

  @Get('agora-client.zip')
  @Operation('The client kit. The manifest gives its SHA-256', { access: Public, output: 'application/zip' })
  getClientKit(): StreamableFile {
    return new StreamableFile(this.about.kit.zip, {
      type: 'application/zip',
      disposition: 'attachment; filename="agora-client.zip"',
    });
  }

  @Get('agora-client-guide.txt')
  @Operation("The client kit's guide", { access: Public, output: 'text/plain' })
  @Header('content-type', 'text/plain; charset=utf-8')
  getClientGuide(): string {
    return this.about.kit.guide;
  }
}
