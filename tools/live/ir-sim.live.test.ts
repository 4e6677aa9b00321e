import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createRandom, InputError, wrapAngle } from '@rehearse/core';
import { createSimulator } from '@rehearse/robot-navigation';
import { expect, test } from 'vitest';
import { scratchFolder } from '../cli.js';
import { canRun } from './service.js';

const WORLDS = 200;
const CYCLES = 10;
const POSE_TOLERANCE = 0.001;
/** ir-sim draws a circle with 64 sides, so a ray that grazes one is held against the rays 0.25° to each side too. */
const RANGE_TOLERANCE_M = 0.005;

/** Every other robot is a rectangle, and every third world has a person. */
function drawCase(seed, random) {
  const between = (low, high) => Number((low + random.next() * (high - low)).toFixed(3));
  const place = () => ({ x: between(-1.8, 1.8), y: between(-1.8, 1.8) });
  const wall = ({ x, y }) => ({ x1: x, y1: y, x2: x + between(-1, 1), y2: y + between(-1, 1) });
  const from = place();
  const person = {
    path: [
      [from.x, from.y],
      [-20 * from.x, -20 * from.y],
    ],
    step_m: between(0.05, 0.3),
    radius: 0.25,
  };
  const shape =
    seed % 2 ? { length_m: between(0.3, 0.7), width_m: between(0.2, 0.4) } : { radius_m: between(0.1, 0.3) };
  return {
    control: 'direct',
    world: {
      bounds: { min_x: -2, max_x: 2, min_y: -2, max_y: 2 },
      walls: Array.from({ length: 3 }, () => wall(place())),
      obstacles: Array.from({ length: 4 }, () => ({ ...place(), radius: between(0.05, 0.4) })),
      people: seed % 3 ? [] : [person],
    },
    robot: { ...shape, step_m: 0.6 },
    sensor: { range_m: 2 },
    start_pose: { ...place(), rotation: between(-3, 3) },
    criteria: { min_exploration: 1, max_cycles: CYCLES },
  };
}

async function playOurs(seed) {
  const random = createRandom('ir-sim', seed);
  for (;;) {
    const drawn = drawCase(seed, random);
    let simulator: ReturnType<typeof createSimulator>;
    try {
      simulator = createSimulator(drawn);
    } catch (error) {
      if (error instanceof InputError) continue;
      throw error;
    }
    const [commands, cycles] = [[], []];
    while (!simulator.done) {
      const [angle, metres] = [(random.next() - 0.5) * 3, random.next() * 0.8 - 0.2];
      commands.push(random.next() < 0.5 ? { turn: angle, drive: metres } : { linear: metres, angular: angle });
      const before = simulator.result().collisions.length;
      await simulator.act(commands.at(-1));
      const { collisions, scores } = simulator.result();
      const touched = scores.ending === 'touched_person';
      cycles.push({ ...simulator.observe(), touched, hit: collisions.length - before > Number(touched) });
    }
    return { case: drawn, commands, cycles };
  }
}

test.runIf(canRun('the comparison with ir-sim', 'python3'))(`ir-sim agrees on ${WORLDS} seeded worlds`, async () => {
  const worlds = await Promise.all(Array.from({ length: WORLDS }, (_, seed) => playOurs(seed)));
  const folder = scratchFolder();
  const [input, output] = [join(folder, 'worlds.json'), join(folder, 'played.json')];
  writeFileSync(input, JSON.stringify(worlds.map(({ cycles: _, ...world }) => world)));
  const clients = join(import.meta.dirname, 'clients');
  await promisify(execFile)('bash', [join(clients, 'ir-sim.sh'), join(clients, 'ir_sim_worlds.py'), input, output]);
  const played = JSON.parse(readFileSync(output, 'utf8'));

  const counts = { motions: 0, collisions: 0, touches: 0, ranges: 0, tips: 0 };
  const differences = [];
  for (const [seed, { cycles }] of worlds.entries()) {
    for (const [index, ours] of cycles.entries()) {
      const { hit, touched, pose, ranges } = played[seed][index];
      const differ = (what) => differences.push(`world ${seed}, cycle ${index + 1}: ${what}`);
      counts.motions++;
      counts.collisions += Number(hit);
      counts.touches += Number(touched);
      if (hit !== ours.hit || touched !== ours.touched) differ(`ir-sim has hit ${hit} and touched ${touched}`);
      const errors = [pose[0] - ours.pose.x, pose[1] - ours.pose.y, wrapAngle(pose[2] - ours.pose.rotation)];
      if (errors.some((error) => Math.abs(error) > POSE_TOLERANCE)) differ(`the pose is off by ${errors}`);
      // After a touch the sensor may be inside the person.
      if (touched) continue;
      for (const [beam, { bearing, distance }] of ours.beams.entries()) {
        const near = ranges[beam];
        // A beam of ours is 2° wide, and gives a wall's end or a disc's nearest point if that is in it and nearer.
        const isTip = Math.abs(bearing - ((2 * beam - 179) * Math.PI) / 180) > 1e-9;
        const least = isTip ? 0 : Math.min(...near) - RANGE_TOLERANCE_M;
        counts[isTip ? 'tips' : 'ranges']++;
        if (distance < least || distance > Math.max(...near) + RANGE_TOLERANCE_M)
          differ(`beam ${beam} is ${distance}, and ir-sim has ${near}`);
      }
    }
  }
  console.log(counts);
  expect(differences).toEqual([]);
  expect(Math.min(counts.collisions / 10, counts.touches)).toBeGreaterThan(10);
});
