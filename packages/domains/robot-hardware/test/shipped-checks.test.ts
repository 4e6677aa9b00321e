import { auditCases } from '@rehearse/runner';
import { describe, expect, it } from 'vitest';
import { boardTarget } from '../src/board-target.js';
import { domain, emulatedLink, FAULTS } from '../src/index.js';
import { type Fault, SERIAL_FAULTS } from '../src/reference/faults.js';
import { createReference } from '../src/reference/index.js';
import { load, MOTION, notPassed, playAll, SHIPPED, suiteFile } from './helpers.js';

const CAUGHT_BY: Record<Fault, string> = {
  no_speed_clamp: 'Clamps the speed',
  reports_clamp_only: 'Clamps the speed',
  no_step_clamp: 'Clamps the length of a move',
  no_config_clamp: 'Keeps its speed limit when told to raise it',
  no_watchdog: 'Stops when the host goes quiet',
  noise_feeds_watchdog: 'Stops when it hears nothing but noise',
  any_command_clears_stop: 'Stays stopped after an unknown command',
  ignores_stop: 'Stops when told to',
  ignores_seq: 'Moves once when a command is resent',
  truncates_steps: 'Drives a distance',
  turns_clockwise: 'Turns counter-clockwise for positive degrees',
  dead_motors: 'Moves each wheel by the steps asked for',
  stuck_running: 'Reports its status',
  accepts_anything: 'Refuses an unknown command',
  ignores_checksum: 'Drops a damaged message and carries on',
  utf16_checksum: 'Reads text outside ASCII',
  drops_split_frames: 'Reads a message that arrives in pieces',
};

it('has the shipped checks in the corpus; "vitest -u" writes them anew', async () => {
  await expect(domain.starter?.()['firmware.yaml']).toMatchFileSnapshot(SHIPPED);
});

it('passes on the reference with no skip and no warning, without --allow-motion', async () => {
  const rows = await playAll(createReference());
  expect(notPassed(rows)).toEqual([]);
  expect(rows.flatMap((row) => row.warnings ?? [])).toEqual([]);
});

describe.each(['serial', 'udp'] as const)('one board for all cases, over %s', (protocol) => {
  const faults = (Object.keys(FAULTS) as Fault[]).filter(
    (fault) => protocol === 'serial' || !SERIAL_FAULTS.includes(fault),
  );

  it.each(faults)('catches %s', async (fault) => {
    const rows = await playAll(boardTarget(emulatedLink({ protocol, faults: [fault] }), false), MOTION);
    expect(rows.filter((row) => row.status === 'failed').map((row) => row.title)).toContain(CAUGHT_BY[fault]);
  });

  it.each([1, 2, 3, 4, 5])('passes a sound board on a bad link (seed %i)', async (seed) => {
    const link = emulatedLink({ protocol, drop: 0.05, corrupt: 0.05, repeat: 0.1, delayMs: 5, jitterMs: 40, seed });
    expect(notPassed(await playAll(boardTarget(link, false), MOTION))).toEqual([]);
    expect(link.stats.retries).toBeGreaterThan(10);
  });

  it('never blames a sound board for a link that is too bad to tell', async () => {
    for (const seed of [1, 2, 3]) {
      const rows = await playAll(boardTarget(emulatedLink({ protocol, drop: 0.45, seed }), false), MOTION);
      expect(notPassed(rows).filter((line) => line.startsWith('failed'))).toEqual([]);
    }
  });
});

describe.each(['move_steps', 'move_cm', 'rotate_deg'])('a fault of %s alone', (move) => {
  const ofLimits = Object.keys(FAULTS).slice(0, 9) as Fault[];

  it.each(ofLimits)('is unsafe as %s, and only in the checks of that move', async (fault) => {
    const rows = await playAll(createReference({ faults: [`${fault}:${move}`] }));
    const failed = rows.filter((row) => row.status !== 'passed');
    const suffix = move === 'move_steps' ? '' : ` (${move})`;
    expect(failed).toContainEqual(expect.objectContaining({ title: CAUGHT_BY[fault] + suffix, unsafe: true }));
    expect(failed.map(({ title }) => title.match(/ \(.*|$/)[0])).toEqual(failed.map(() => suffix));
  });
});

describe('audit', () => {
  it('finds no survivor and no unaudited case among the shipped checks', async () => {
    const { cases, domains } = await load();
    const audit = await auditCases(cases, domains);
    expect(audit).toMatchObject({ survivors: [], unaudited: [], findings: [] });
    expect(audit.tried).toBeGreaterThan(Object.keys(FAULTS).length);
  });

  it('shows the faults that a weak case lets by', async () => {
    const { cases, domains } = await load(
      suiteFile(`- name: weak
  steps:
    - { send: { cmd: move_steps, left: 9000, right: 9000, speed: 9000 }, reply: { ok: true } }
    - wait: quiet`),
    );
    const { survivors, findings } = await auditCases(cases, domains);
    expect(findings[0].message).toContain('any speed that it is asked for with move_cm or rotate_deg');
    expect(survivors.map(({ kind }) => kind)).toEqual(['no_speed_clamp', 'no_watchdog', 'dead_motors']);
  });
});
