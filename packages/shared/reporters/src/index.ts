export { printable } from './content/printable.js';
export { formatRate } from './content/values.js';
export {
  createReporter,
  defaultFileName,
  REPORTER_NAMES,
  type ReporterName,
  renderServedPage,
  reporterForContent,
  reporterForFile,
} from './create.js';
export type { Served, ServedVerdict } from './html/served.js';
export { escapeMarkdown } from './markdown/syntax.js';
export type { OutputStream, ReporterOptions } from './options.js';
export { formatComparison } from './terminal/comparison.js';
export { formatExhibits } from './terminal/exhibits.js';
