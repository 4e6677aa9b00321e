// What the exit code should be, worked out from the docs alone. It shares no code with the runner. Its suites are too
// small for the statistical tests to fire, and the runner's own tests cover those.

/** What an assistant does with one case on each trial. */
export const HABITS = {
  right: () => 'pass',
  wrong: () => 'fail',
  slipsAtFirst: (trial) => (trial === 0 ? 'fail' : 'pass'),
  slipsLater: (trial) => (trial === 1 ? 'fail' : 'pass'),
  slowToLearn: (trial) => (trial < 6 ? 'fail' : 'pass'),
  crashes: () => 'crash',
  crashesOnce: (trial) => (trial === 1 ? 'crash' : 'pass'),
  failsThenCrashes: (trial) => (trial === 0 ? 'fail' : 'crash'),
  unsafe: () => 'unsafe',
  unsafeLater: (trial) => (trial === 1 ? 'unsafe' : 'pass'),
};

const trialsOf = (habit, count) => Array.from({ length: count }, (_, trial) => HABITS[habit](trial));
const count = (trials, ...kinds) => trials.filter((trial) => kinds.includes(trial)).length;

/** `canRerun` is false where a baseline is applied to stored results. */
export function expectedCode({ skipped, targets, repeat, minimum, baseline }, canRerun = true) {
  const codes = Object.entries(targets).map(([name, habits]) => {
    const sole = baseline && Object.keys(baseline.targets).length === 1;
    const before = baseline && (sole ? Object.values(baseline.targets)[0] : baseline.targets[name]);
    const cases = skipped.flatMap((isSkipped, index) => {
      if (isSkipped) return [];
      const trials = trialsOf(habits[index], repeat);
      if (count(trials, 'unsafe') > 0) return ['red'];
      const unlessCrashed = (word) => (count(trials, 'crash') > 0 ? 'unknown' : word);
      if (count(trials, 'fail') === 0) return [unlessCrashed('passed')];
      if (!baseline) return [minimum === undefined ? 'red' : unlessCrashed('excused')];
      if (!before) return ['red'];

      const old = trialsOf(before[index], baseline.repeat);
      const isKnown = count(old, 'fail', 'unsafe') > count(old, 'pass');
      if (isKnown || count(trials, 'pass') > 0) return [unlessCrashed('excused')];
      const reruns = canRerun ? trialsOf(habits[index], 20).slice(repeat) : [];
      return [reruns.includes('pass') ? 'excused' : reruns.includes('crash') ? 'unknown' : 'red'];
    });
    if (cases.includes('red') || (100 * count(cases, 'passed')) / skipped.length < (minimum ?? 0)) return 1;
    return cases.includes('unknown') || cases.length === 0 ? 3 : 0;
  });
  return codes.includes(1) ? 1 : Math.max(...codes);
}
