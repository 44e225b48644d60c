import { Module } from '@nestjs/common';
import { MessagesModule } from '../messages/messages.module.js';
import { Indexer } from './index/indexer.js';
import { Refiler } from './index/refiler.js';
import { Embedder } from './meaning/embedder.js';
import { Meaning } from './meaning/meaning.js';
import { Ranker } from './ranking/ranker.js';
import { SearchController } from './search.controller.js';
import { SearchService } from './search.service.js';
import { Turns } from './turns.js';

@Module({
  imports: [MessagesModule],
  controllers: [SearchController],
  providers: [Embedder, Indexer, Meaning, Ranker, Refiler, SearchService, Turns],
  exports: [SearchService],
})
export class SearchModule {}
