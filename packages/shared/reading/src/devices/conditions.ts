/** What can be said of a device. */
export type Condition = keyof typeof WORDS;

const WORDS = {
  on: 'on lit running active illuminated enabled activated spinning glowing shining',
  off: 'off dark inactive disabled deactivated unlit',
  open: 'open opened opening ajar',
  closed: 'closed shut closing drawn',
  locked: 'locked bolted latched engaged',
  unlocked: 'unlocked unbolted unlatched disengaged unsecured',
  secure: 'secure secured',
  armed: 'armed',
  disarmed: 'disarmed unarmed',
  playing: 'playing',
  stopped: 'paused stopped idle',
  muted: 'muted',
  cleaning: 'cleaning vacuuming',
  docked: 'docked charging parked',
  detected: 'detected wet leaking occupied triggered',
  clear: 'clear dry empty',
  jammed: 'jammed stuck',
  unavailable: 'unavailable offline unreachable unresponsive disconnected unknown',
} as const;

const CONDITIONS: ReadonlyMap<string, Condition> = new Map(
  Object.entries(WORDS).flatMap(([condition, words]) => words.split(' ').map((word) => [word, condition as Condition])),
);

export function conditionOf(word: string): Condition | undefined {
  return CONDITIONS.get(word);
}

/** The conditions in which a house is at rest. Asked of several devices, they are asked of all. */
export function isRestingState(condition: Condition): boolean {
  return ['off', 'closed', 'locked', 'secure', 'armed', 'docked', 'clear', 'stopped'].includes(condition);
}

/** The devices that the condition speaks of. A lock stands in for its door only where nothing else does. */
export function describedBy<Device extends { kind: string; conditions: readonly Condition[] }>(
  condition: Condition,
  devices: readonly Device[],
): Device[] {
  const fitting = devices.filter(({ conditions }) => conditions.includes(condition));
  const others = fitting.filter(({ kind }) => kind !== 'lock');
  return (condition === 'open' || condition === 'closed') && others.length > 0 ? others : fitting;
}
