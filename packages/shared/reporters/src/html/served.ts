// What the page and the server of `rehearse review` say to each other.
import type { Report, Row, Ruling } from '@rehearse/core';

export interface Served {
  /** The file that rulings are written to. */
  file: string;
  /** What that file holds, by key. */
  rulings: Record<string, Ruling['ruling']>;
  /** Why the verdict on show does not take the rulings into account. */
  problem?: string;
}

/** The answer to `GET verdict`. `rows` are those that may have changed since the page was loaded. */
export interface ServedVerdict extends Served {
  report: Report;
  rows: Row[];
}
