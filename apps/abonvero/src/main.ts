import { readSettings } from '#config';
import { runMain, serve } from '#server';
import { abonvero } from './app.js';

runMain(async () => serve([abonvero], readSettings()));
