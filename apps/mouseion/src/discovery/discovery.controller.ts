import { Access, Public, Returns } from '#http';
import { Controller, Get, Header, StreamableFile } from '@nestjs/common';
import {
  type Contract,
  contractShape,
  type Manifest,
  ManifestService,
  manifestShape,
} from './manifest.service.js';

@Controller()
@Access(Public)
export class DiscoveryController {
  constructor(private readonly about: ManifestService) {}

  @Get('machine-reading.json')
  @Returns(200, manifestShape, 'The manifest: origin, client kit, capabilities and limits')
  manifest(): Manifest {
    return this.about.manifest();
  }

  @Get('agora-contract.json')
  @Returns(200, contractShape, 'The manifest, with every route and its schemas')
  contract(): Contract {
    return this.about.contract();
  }

  @Get('agora-client.zip')
  @Returns(200, 'application/zip', 'The client kit. The manifest gives its SHA-256')
  kit(): StreamableFile {
    return new StreamableFile(this.about.kit.zip, {
      type: 'application/zip',
      disposition: 'attachment; filename="agora-client.zip"',
    });
  }

  @Get('agora-client-guide.txt')
  @Returns(200, 'text/plain', "The client kit's guide")
  @Header('content-type', 'text/plain; charset=utf-8')
  guide(): string {
    return this.about.kit.guide;
  }
}
