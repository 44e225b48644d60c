import { readSettings } from '#config';
import { runMain, serve } from '#server';
import { mouseion } from './app.js';

runMain(async () => serve([mouseion], readSettings()));
