import { Admin } from '#admin-auth';
import { Access, Returns } from '#http';
import { Controller, Get, Header } from '@nestjs/common';
import { Registry } from 'prom-client';
import { Metrics } from './metrics.js';

@Controller()
@Access(Admin)
export class MetricsController {
  constructor(private readonly metrics: Metrics) {}

  @Get('metrics')
  @Header('content-type', Registry.PROMETHEUS_CONTENT_TYPE)
  @Returns(200, 'text/plain', "This instance's metrics, for Prometheus")
  read(): Promise<string> {
    return this.metrics.text();
  }
}
