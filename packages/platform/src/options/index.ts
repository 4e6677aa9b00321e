// The option table, for programs that put flags or files in front of `run()`.
export { optionTable } from '../config.js';
export { GROUP_TITLES, type OptionGroup, type RunOption } from './row.js';
export { storedOptions, storedShape } from './stored.js';
export { optionsFrom, valueIn, verdictOptions } from './values.js';
