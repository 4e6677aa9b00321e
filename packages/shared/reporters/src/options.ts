/** As much of `process.stdout` as a reporter needs. */
export interface OutputStream {
  write(text: string): unknown;
  isTTY?: boolean;
  columns?: number;
}

export type Environment = Readonly<Record<string, string | undefined>>;

export interface ReporterOptions {
  /** Where a file format goes. Its folder is made. Without it, the text goes to `stream`. */
  file?: string;
  /** By default, standard output. */
  stream?: OutputStream;
  /** By default, the process's own. */
  env?: Environment;
  /** For the terminal: show every domain's tables. By default, a run of several shows only those with a failure. */
  verbose?: boolean;
}
