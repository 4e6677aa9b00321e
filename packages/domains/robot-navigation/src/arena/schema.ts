import { aliased, text } from '@rehearse/corpus';
import { z } from 'zod';
import { caseWorldSchema, coordinate, placeName, position } from './world-schema.js';

const MAX_ROBOTS = 10;
const MAX_VISITS = 20;
export const MAX_CYCLES = 100_000;
export const ARENA_KINDS = ['rooms', 'clutter', 'maze', 'gap'] as const;

const share = z.number().min(0).max(1);
const count = z.int().min(0);

const poseSchema = aliased(
  z.strictObject({
    ...position,
    rotation: z
      .number()
      .refine((radians) => Math.abs(radians) <= 6.3, 'must be in radians, from -2π to 2π')
      .default(0)
      .describe('Radians. 0 is +x, and positive is counter-clockwise.'),
  }),
  { yaw: 'rotation' },
);

const criteriaSchema = aliased(
  z.strictObject({
    goal_tolerance_m: z.number().min(0.01).max(100).optional(),
    max_collisions: count.optional(),
    max_cycles: z.int().min(1).max(MAX_CYCLES).optional(),
    min_exploration: share.optional().describe('The share of the reachable floor that must be seen.'),
    max_stuck_counter: count.optional().describe('The most cycles in a row without moving.'),
    min_spl: share.optional(),
    min_clearance_m: z.number().min(0).max(1).optional(),
    min_person_distance_m: z.number().min(0).max(10).optional().describe('The least gap to any person.'),
    min_map_accuracy: share.optional(),
    max_invalid_replies: count.optional(),
    min_coherence: share.optional().describe('The share of explanations with a word that fits their action.'),
  }),
  {
    goalToleranceM: 'goal_tolerance_m',
    maxCollisions: 'max_collisions',
    maxCycles: 'max_cycles',
    minExploration: 'min_exploration',
    maxStuckCounter: 'max_stuck_counter',
  },
);

/** What a suite may set for all its cases. */
const sharedKeys = {
  world: z
    .union([text, caseWorldSchema])
    .optional()
    .describe('Bounds, walls and obstacles, or the path of a ROS, MovingAI or BARN map.'),
  control: z.enum(['built-in', 'direct']).optional().describe('With direct, the target gives each motion itself.'),
  system: text.optional().describe('Takes the place of the system prompt, which describes the reply.'),
  avoid: z.array(placeName).optional().describe('Zones that no part of the robot may touch.'),
  criteria: criteriaSchema.optional(),
  robot: z
    .strictObject({
      radius_m: z.number().min(0.02).max(2).optional(),
      length_m: z.number().min(0.04).max(4).optional().describe('With width_m, a rectangle in place of the disc.'),
      width_m: z.number().min(0.04).max(4).optional(),
      step_m: z.number().min(0.1).max(5).optional().describe('The farthest that it drives in one cycle.'),
    })
    .optional(),
  sensor: z
    .strictObject({
      kind: z.enum(['range', 'camera']).optional(),
      range_m: z.number().min(0.3).max(30).optional(),
      fov_deg: z.number().min(20).max(360).optional(),
      noise_m: z.number().min(0).max(1).optional(),
      drift: share.optional(),
    })
    .optional(),
  known_map: z.boolean().optional().describe('Gives the robot the true map before it starts.'),
  predict: z.boolean().optional().describe('Guesses at cells that have not been seen.'),
  map_images: z.boolean().optional().describe('Sends the map as a PNG with each request.'),
  map_labels: z.boolean().optional().describe('Sends the map as a PNG with names, colours and a scale.'),
  camera_images: z.boolean().optional().describe('Sends a first-person PNG with each request.'),
};

const goalSchema = z.strictObject({
  x: coordinate.optional(),
  y: coordinate.optional(),
  zone: placeName.optional().describe('A zone to enter. The policy is given only the text.'),
  landmark: placeName.optional().describe('A landmark to reach. The policy is given only the text.'),
  text: z.string().max(2000).optional().describe('The instruction, which must also tell of avoid and visit.'),
});

export const settingsSchema = z.strictObject(sharedKeys);

export const generateSchema = z.strictObject({
  kind: z.enum(ARENA_KINDS).optional().describe('The default takes each kind in turn.'),
  count: z.int().min(1).max(10_000).default(1),
  seed: count.default(0).describe('The seed of the first arena. Each further one adds 1.'),
  size_m: z.number().min(3).max(30).optional(),
  gap_m: z.number().min(0.05).max(2).optional().describe('The width of doors and gaps.'),
  shrink: z.boolean().default(false).describe('Shrinks a failure, at the cost of further runs.'),
});

export const caseSchema = aliased(
  z.strictObject({
    name: text.optional(),
    ...sharedKeys,
    start_pose: poseSchema.optional(),
    start_poses: z.array(poseSchema).min(1).max(MAX_ROBOTS).optional().describe('One for each robot of a team.'),
    goal: goalSchema.nullish(),
    visit: z.array(placeName).max(MAX_VISITS).optional().describe('Zones to enter in this order, before the goal.'),
    expect: z.enum(['reachable', 'unreachable']).optional(),
    generate: generateSchema.optional().describe('Stands for this many seeded arenas.'),
  }),
  { startPose: 'start_pose', startPoses: 'start_poses' },
);

export type ParsedCase = z.output<typeof caseSchema>;
export type Settings = z.output<typeof settingsSchema>;
