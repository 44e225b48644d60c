import { invalid } from '#core';
import { Database } from '#database';
import { Audit, type Page } from '#platform';
import { textProblem } from '#validation';
import { Injectable } from '@nestjs/common';
import { SIZES } from '../common/limits.js';
import { ListedQuery, Listings } from '../common/listings.js';
import { SecretCheck } from '../common/secret-check.js';
import type { Source } from './source.entity.js';
import { SourceRequest } from './source.requests.js';
import { saveSource } from './sources.repository.js';

@Injectable()
export class SourcesService {
  constructor(
    private readonly db: Database,
    private readonly audit: Audit,
    private readonly listings: Listings,
    private readonly secrets: SecretCheck,
  ) {}

  put(actor: string, source_id: string, request: SourceRequest): Promise<Source> {
    const problem = textProblem(source_id, SIZES.max_id_bytes, { unit: 'bytes' });
    if (problem) throw invalid('The source ID', problem);
    this.secrets.refuseIn({ source_id, ...request });
    return this.db.transaction(async (tx) => {
      const source = await saveSource(tx, source_id, request);
      const action = request.public ? 'source.publish' : 'source.withdraw';
      await this.audit.record(tx, { actor, action, target_type: 'source', target_id: source_id });
      return source;
    });
  }

  list(request: ListedQuery): Promise<Page<Source>> {
    return this.listings.page(request, {
      table: 'sources',
      key: 'source_id',
      sought: ['title'],
      shape: (source: Source) => source,
    });
  }
}
