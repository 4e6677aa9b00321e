import { Document, isMap, isScalar, isSeq, visit } from 'yaml';
import { FEATURE_OF_FACT } from '../checks/needs.js';
import type { Step } from '../checks/schema.js';
import { type BoardProfile, FEATURES, type Move, OWN_PROTOCOL } from '../profile/profile.js';
import type { Direction, ShippedCheck } from './check.js';
import { kinematicsCheck } from './kinematics-checks.js';
import { linkChecks } from './link-checks.js';
import { safetyChecks } from './safety-checks.js';
import { stopChecks } from './stop-checks.js';

/** The shipped checks as a suite for this board, with each safety and watchdog check once for every move. */
export function firmwareChecks(profile: BoardProfile = OWN_PROTOCOL): string {
  const { moves, drivetrain, safety } = profile;
  const named = (check: ShippedCheck, move: Move, isFirst: boolean): ShippedCheck =>
    isFirst ? check : { ...check, name: `${check.name} (${move.name})` };
  const checks = [
    ...linkChecks(profile),
    ...moves.flatMap((move) => {
      const check = kinematicsCheck(move, profile);
      return check ? named(check, move, moves.find(({ unit }) => unit === move.unit) === move) : [];
    }),
    ...moves.flatMap((move, at) => checksOf(move, profile, 1).map((check) => named(check, move, at === 0))),
    ...moves.flatMap((move, at) =>
      checksOf(move, profile, -1)
        .filter(({ bothWays }) => bothWays)
        .map((check) => named({ ...check, name: `${check.name} in reverse` }, move, at === 0)),
    ),
  ];
  const suite = {
    domain: 'robot-hardware',
    heartbeat_ms: safety.hostHeartbeatMs,
    reset_command: 'reset_emergency',
    cases: checks.map((check) => caseOf(check, profile)),
  };

  const document = new Document(suite, { aliasDuplicateObjects: false });
  document.commentBefore =
    ` For ${profile.name}: ${drivetrain.wheelDiameterCm} cm wheels ${drivetrain.wheelBaseCm} cm apart, ` +
    `at most ${safety.maxStepsPerSecond} steps a second and ${safety.maxContinuousSteps} steps a move.`;
  visit(document, {
    Pair(_, { key, value }): void {
      if ((isMap(value) || isSeq(value)) && isScalar(key)) value.flow = !['cases', 'steps'].includes(String(key.value));
    },
  });
  return document.toString({ lineWidth: 0 });
}

function checksOf(move: Move, profile: BoardProfile, direction: Direction): ShippedCheck[] {
  const checks = [...safetyChecks(move, profile, direction), ...stopChecks(move, profile, direction)];
  if (move.unit !== undefined) return checks;
  return checks.map((check) => ({
    ...check,
    skip: `${move.name} takes no steps, centimetres or degrees, so no move can be worked out for it`,
  }));
}

function caseOf(
  { name, category, reason, motion, skip, needs = [], steps }: ShippedCheck,
  { lacks }: BoardProfile,
): object {
  const lacked = needs.find((feature) => lacks.includes(feature));
  const why = lacked === undefined ? skip : `the board has no ${FEATURES[lacked]}`;
  if (why !== undefined) return { name, category, reason, motion, skip: `not judged: ${why}`, steps };
  const shown = steps.map((step): Step => {
    const facts = Object.entries(step.status ?? {}).filter(
      ([fact]) => !lacks.some((feature) => feature === FEATURE_OF_FACT[fact]),
    );
    return { ...step, status: facts.length > 0 ? Object.fromEntries(facts) : undefined };
  });
  return { name, category, reason, motion, steps: shown };
}
