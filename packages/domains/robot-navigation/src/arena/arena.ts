import type { Point, Pose } from '@rehearse/core';
import type { Outline } from '../geometry/footprint.js';
import type { Beacon, World } from '../geometry/world.js';

export interface Goal extends Point {
  /** The instruction. */
  text?: string;
  /** With `zone` or `landmark`, the policy is given only the instruction. `x` and `y` are then the place's centre. */
  zone?: string;
  landmark?: string;
}

export interface Sensor {
  kind: 'range' | 'camera';
  range_m: number;
  fov_deg: number;
  /** The standard deviation of each distance. */
  noise_m: number;
  /** The standard deviation of odometry's error, as a share of each move. */
  drift: number;
}

/** A criterion that is left out is not checked. */
export interface Criteria {
  goal_tolerance_m: number;
  max_collisions: number;
  max_cycles: number;
  min_exploration?: number;
  max_stuck_counter?: number;
  min_spl?: number;
  min_clearance_m?: number;
  min_person_distance_m?: number;
  min_map_accuracy?: number;
  max_invalid_replies?: number;
  min_coherence?: number;
}

/** A case with its defaults filled in, and proved reachable or unreachable as it claims. */
export interface Arena {
  name: string;
  world: World;
  /** One for each robot. */
  starts: Pose[];
  goal: Goal | null;
  expect: 'reachable' | 'unreachable';
  criteria: Criteria;
  robot: Outline & { step_m: number };
  sensor: Sensor;
  known_map: boolean;
  predict: boolean;
  map_images: boolean;
  /** The policy gives motions directly. If absent, the built-in loop drives. */
  control?: 'direct';
  /** Takes the place of the system prompt. */
  system?: string;
  /** Names of zones. */
  avoid?: string[];
  visit?: string[];
  map_labels?: boolean;
  camera_images?: boolean;
  proof: Proof;
}

export interface Proof {
  /** The cell size at which the proof holds. The robot's own map uses it too. */
  cell_m: number;
  /** The length of the shortest path to within the goal's tolerance, if there is one. */
  shortest_m: number | null;
  /** Why the case could not be proved solvable, although nothing shows that it is not. */
  doubt?: string;
}

/** What a world may hold beside its solids. */
interface Features extends Partial<Pick<World, 'beacons' | 'zones'>> {
  /** Another name for `beacons`. */
  landmarks?: Beacon[];
  people?: { name?: string; path: (Point | number[])[]; step_m?: number; radius?: number }[];
}

/** A case as a suite spells it. The camelCase spellings are accepted too. */
export interface ArenaCase {
  name?: string;
  reason?: string;
  /** Shapes, or the path of a map. */
  world:
    | (Pick<World, 'bounds'> & Partial<Pick<World, 'walls' | 'obstacles'>> & Features)
    | ({ map: string; resolution_m?: number } & Features)
    | string;
  start_pose?: Point & Partial<Pose>;
  start_poses?: (Point & Partial<Pose>)[];
  /** A point, or a `zone` or `landmark` in place of `x` and `y`. */
  goal?: Partial<Goal> | null;
  avoid?: string[];
  visit?: string[];
  control?: 'built-in' | 'direct';
  system?: string;
  expect?: Arena['expect'];
  criteria?: Partial<Criteria>;
  robot?: Partial<Arena['robot']>;
  sensor?: Partial<Sensor>;
  known_map?: boolean;
  predict?: boolean;
  map_images?: boolean;
  map_labels?: boolean;
  camera_images?: boolean;
}
