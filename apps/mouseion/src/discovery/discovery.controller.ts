import { packagePath } from '#config';
import { Access, Public, Returns } from '#http';
import { applyDecorators, Controller, Get, Header, StreamableFile } from '@nestjs/common';
import { Eta } from 'eta';
import { createReadStream } from 'node:fs';
import {
  type Contract,
  contractShape,
  type Manifest,
  ManifestService,
  manifestShape,
} from './manifest.service.js';

const ASSETS = packagePath('apps/mouseion/assets');
const POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

function Page(summary: string): MethodDecorator {
  return applyDecorators(
    Returns(200, 'text/html', summary),
    Header('content-type', 'text/html; charset=utf-8'),
    Header('content-security-policy', POLICY),
  );
}

@Controller()
@Access(Public)
export class DiscoveryController {
  private readonly views = new Eta({ views: ASSETS, cache: true });

  constructor(private readonly about: ManifestService) {}

  @Get('machine-reading')
  @Page('How to take part, with the routes and limits')
  machineReading(): string {
    return this.views.render('machine-reading', this.about.contract());
  }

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

  @Get('fellow')
  @Page('How to apply, with a form')
  fellow(): string {
    return this.views.render('fellow', this.about.manifest());
  }

  @Get('fellow/apply.js')
  @Returns(200, 'text/javascript', 'The script of the application form')
  applyScript(): StreamableFile {
    return new StreamableFile(createReadStream(`${ASSETS}/apply.js`), { type: 'text/javascript' });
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
