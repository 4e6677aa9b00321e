import type { Rate } from './statistics.js';

export type Cell = string | number | boolean | Rate | null;

export interface Point {
  x: number;
  y: number;
}

/** In world units, with y pointing up. */
export type Shape = {
  role: 'wall' | 'obstacle' | 'goal' | 'start' | 'marker';
  label?: string;
  /** As `#rrggbb`, for a marker that the task knows by its colour. */
  colour?: string;
} & (
  | { type: 'line'; x1: number; y1: number; x2: number; y2: number }
  | { type: 'circle'; x: number; y: number; radius: number }
  | { type: 'rectangle'; x: number; y: number; width: number; height: number }
);

export interface Frame extends Point {
  /** Radians; 0 is +x, counter-clockwise. */
  heading: number;
  note?: string;
  /** Something went wrong here, such as a collision. */
  alert?: boolean;
  /**
   * 0 at the start. Tracks are synchronised by cycle, not by index, because a cycle may have several frames or none.
   */
  cycle?: number;
}

interface Track {
  name: string;
  radius: number;
  /** A rectangle about the centre, with its length along the heading. It is drawn in place of the disc. */
  footprint?: { length: number; width: number };
  frames: Frame[];
}

/** A named rectangle of floor. `x` and `y` are its minimum corner. */
interface Zone extends Point {
  name: string;
  width: number;
  height: number;
  /** As `#rrggbb`. */
  colour: string;
  /** What the task asks, such as `avoid`, `visit 2` or `goal`. */
  rule?: string;
}

/** One request to the policy, and its reply. */
interface Step {
  cycle: number;
  /** The name of the track that it steered. */
  track: string;
  told: string;
  said: string;
  /** What went wrong at this step, such as `collision` or `stall`. */
  alert?: string;
}

interface Titled {
  title: string;
  /** Left out of the terminal, where space is short. */
  detail?: boolean;
  /** In a section: the `index` of each case behind each row, figure, item or heat-map cell. Null means all cases. */
  cases?: (number[] | null)[];
}

/** A figure, table or picture in a neutral form, so that reporters need no knowledge of the domain. */
export type Exhibit = Titled &
  (
    | { kind: 'figures'; figures: { label: string; value: Cell; unit?: string }[] }
    | { kind: 'table'; columns: string[]; rows: Cell[][] /** Indices of rows to stress. */; alerts?: number[] }
    | { kind: 'list'; items: string[] }
    | {
        kind: 'heatmap';
        row_label: string;
        column_label: string;
        cells: [row: string, column: string, count: number][];
      }
    | { kind: 'chart'; labels: string[]; series: { name: string; values: (number | null)[] }[]; max?: number }
    | {
        kind: 'replay';
        min: Point;
        max: Point;
        shapes: Shape[];
        tracks: Track[];
        zones?: Zone[];
        people?: Track[];
        /** The system prompt, which is the same at every step. */
        system?: string;
        /** In order of cycle. Some may have been left out. */
        steps?: Step[];
        /** A sentence for each kind of thing that was left out to keep the replay small. */
        omitted?: string[];
      }
    /** `path` is relative to the run's `out_dir`. */
    | { kind: 'picture' | 'audio'; path: string }
  );

/** A picture or a sound. The runner stores it beside the journal and puts an exhibit in its place. */
export interface Attachment {
  kind: 'picture' | 'audio';
  title: string;
  /** `svg`, `png` or `wav`. */
  extension: string;
  content: string | Uint8Array;
}
