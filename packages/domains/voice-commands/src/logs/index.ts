export { type ImportCounts, importCases } from '../import/import.js';
export { actionsJudge } from './actions.js';
