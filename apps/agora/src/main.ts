import { readSettings } from '#config';
import { runMain, serve } from '#server';
import { agora } from './app.js';

runMain(async () => serve([agora], readSettings()));
