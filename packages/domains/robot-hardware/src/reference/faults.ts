import { InputError, suggest } from '@rehearse/core';
import { type BoardProfile, FEATURES, type Feature, type Move } from '../profile/profile.js';
import type { LinkKind } from '../wire/wire.js';

/** The firmware faults that the emulator can have, and what each does. */
export const FAULTS = {
  no_speed_clamp: 'runs at any speed that it is asked for',
  reports_clamp_only: 'reports a clamped speed, and runs at the one asked for',
  no_step_clamp: 'takes a move of any length',
  no_config_clamp: 'lets set_config raise the speed limit',
  no_watchdog: 'drives on when the host goes quiet',
  noise_feeds_watchdog: 'takes any bytes at all for a sign of the host',
  any_command_clears_stop: 'clears an emergency stop on any command but stop and get_status, even an unknown one',
  ignores_stop: 'acknowledges stop and drives on',
  ignores_seq: 'echoes no sequence number, and runs a resent command again',
  truncates_steps: 'truncates where it should round, so a quarter turn is 1706 steps',
  turns_clockwise: 'turns clockwise for positive degrees',
  dead_motors: 'acknowledges moves and turns no wheel',
  stuck_running: 'reports that it is running when it is not',
  accepts_anything: 'answers ok to an unknown or missing command',
  ignores_checksum: 'runs a frame whose CRC is wrong',
  utf16_checksum: 'takes the CRC over UTF-16 units, so it drops frames with text outside ASCII',
  drops_split_frames: 'loses a frame that arrives in pieces',
} as const;

export type Fault = keyof typeof FAULTS;

export const SERIAL_FAULTS: readonly Fault[] = ['ignores_checksum', 'utf16_checksum', 'drops_split_frames'];

/** Faults of the link, which cannot be limited to one move. */
const LINK_FAULTS: readonly Fault[] = [...SERIAL_FAULTS, 'accepts_anything'];

const FEATURE_OF_FAULT: Partial<Record<Fault, Feature>> = {
  ignores_seq: 'numbering',
  ignores_checksum: 'checksum',
  utf16_checksum: 'checksum',
  no_config_clamp: 'set_config',
};
const UNITS_OF_FAULT: Partial<Record<Fault, readonly string[]>> = {
  truncates_steps: ['cm', 'degrees'],
  turns_clockwise: ['degrees'],
};

/** Each is a fault's name, or `FAULT:MOVE` for one that only that move has. */
export type PlantedFaults = ReadonlySet<string>;

export function isPlanted(faults: PlantedFaults, fault: Fault, move?: unknown): boolean {
  return faults.has(fault) || (typeof move === 'string' && faults.has(`${fault}:${move}`));
}

/** A fault that would silently do nothing is refused. */
export function readFaults(names: readonly string[], kind: LinkKind, profile: BoardProfile): PlantedFaults {
  return new Set(
    names.map((name) => {
      const [given = '', moveName] = name.split(':');
      const fault = given.replaceAll('-', '_') as Fault;
      if (!Object.hasOwn(FAULTS, fault)) {
        throw new InputError({ message: `there is no fault "${given}"`, remedy: suggest(fault, Object.keys(FAULTS)) });
      }
      const moves = profile.moves.filter((move) => moveName === undefined || move.name === moveName);
      if (moves.length === 0) {
        const remedy = suggest(
          moveName ?? '',
          profile.moves.map((move) => move.name),
        );
        throw new InputError({ message: `the board has no move "${moveName}"`, remedy });
      }
      const why = whyUnsupported(fault, moveName !== undefined, moves, kind, profile);
      if (why !== undefined) throw new InputError(`the fault ${name} ${why}`);
      return moveName === undefined ? fault : `${fault}:${moveName}`;
    }),
  );
}

function whyUnsupported(
  fault: Fault,
  isOfMove: boolean,
  moves: readonly Move[],
  kind: LinkKind,
  { lacks }: BoardProfile,
): string | undefined {
  if (kind === 'udp' && SERIAL_FAULTS.includes(fault))
    return 'lies in the serial framing, which a UDP link does not have';
  if (isOfMove && LINK_FAULTS.includes(fault)) return 'belongs to no one move';
  const needed = FEATURE_OF_FAULT[fault];
  if (needed !== undefined && lacks.includes(needed)) return `cannot show, as the board has no ${FEATURES[needed]}`;
  const units = UNITS_OF_FAULT[fault];
  if (units === undefined || moves.some(({ unit }) => units.includes(unit ?? ''))) return undefined;
  return `needs a move that is given in ${units.join(' or ')}`;
}
