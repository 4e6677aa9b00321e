import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Lattice } from '../src/grid/lattice.js';
import { markSeen, openDistance } from '../src/simulator/scan.js';

const between = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((hundredths) => hundredths / 100);

test('a scan marks every cell that is in view, and none that is not', () => {
  const lattice = new Lattice({ min_x: -2, max_x: 2, min_y: -2, max_y: 2 }, 0.1);
  const poses = fc.record({ x: between(-2, 2), y: between(-2, 2), rotation: between(-3, 3) });
  const distances = fc.array(between(0, 2), { minLength: 1, maxLength: 40 });
  const property = fc.property(poses, fc.constantFrom(0.25, 1, 4, 2 * Math.PI), distances, (pose, fov, lengths) => {
    const scan = { fov, range: 2, beams: lengths.map((distance) => ({ bearing: 0, distance, hit: true })) };
    const marked = new Set(markSeen(lattice, new Uint8Array(lattice.size), pose, 0.155, scan));
    const wrong = lattice.cellsIn(lattice.bounds).filter((cell) => {
      const { x, y } = lattice.centreOf(cell);
      const away = Math.hypot(x - pose.x, y - pose.y);
      const bearing = Math.atan2(y - pose.y, x - pose.x) - pose.rotation;
      // The bearing that the scan uses is a little rough.
      const reaches = [-0.005, 0, 0.005].map((error) => Math.max(0.155, openDistance(scan, bearing + error)));
      return marked.has(cell) ? away > Math.max(...reaches) + 1e-9 : away < Math.min(...reaches) - 1e-9;
    });
    expect(wrong).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
