export { type ImportCounts, importCases } from '../import/import.js';
export { deedsJudge } from './deeds.js';
