/** Metres and radians. A rotation of 0 faces +x, and positive turns counter-clockwise. */
export interface Pose {
  x: number;
  y: number;
  rotation: number;
}

/** The same direction, between -π and π. */
export function wrapAngle(radians: number): number {
  return radians - 2 * Math.PI * Math.round(radians / (2 * Math.PI));
}

/**
 * A robot's drive. Navigation sends it commands and moves the simulated robot by what it reports, so the same arena can
 * test an ideal robot or a real board.
 */
export interface RobotBody {
  /** Turns on the spot, and returns the radians really turned. */
  turn(radians: number): Promise<number>;
  /** Drives straight, backwards if negative, and returns the metres really driven. */
  drive(metres: number): Promise<number>;
  stop(): Promise<void>;
}
