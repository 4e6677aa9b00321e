import {
  type Case,
  type Conversation,
  type DomainOptions,
  type Fault,
  faultOf,
  type Message,
  type PerformContext,
  type RobotBody,
  TargetError,
} from '@rehearse/core';
import type { Arena } from './arena/arena.js';
import { instructionOf } from './arena/task.js';
import { AUDIT_TARGET } from './audit/audit.js';
import { type Comparison, compareOn } from './audit/comparison.js';
import type { Observation } from './direct/observation.js';
import { shrinkWith } from './generate/shrink.js';
import { writeSuite } from './generate/write-case.js';
import { resultOf } from './judge/result.js';
import { thinFrames } from './judge/thin-frames.js';
import type { NavigationSpec } from './load.js';
import { Navigation, navigate, type PlayOptions, type Policy, type Run } from './play/navigate.js';
import { keepSteps } from './play/steps.js';

/** Plain JSON. */
export interface Transcript {
  run: Run;
  /** What cut the run short. */
  fault?: Fault;
  /** The smallest arena that still fails, as a suite. */
  shrunk?: string;
  comparison?: Comparison;
}

const MOST_FRAMES = 2000;
/** A smaller limit, since a suite may generate thousands of arenas and the steps of passes are rarely read. */
const STEPS_SIZE_OF_A_GENERATED_PASS = 4000;

/** What decides the prompts. This includes the zones to visit, because the goal counts only after them. */
export function inputsOf({ spec: { arena } }: Case<NavigationSpec>): unknown {
  const { name: _name, expect, criteria, avoid, proof, goal, world, ...given } = arena;
  const { raster } = world;
  return {
    ...given,
    world: { ...world, raster: raster && { ...raster, free: Buffer.from(raster.free).toString('base64') } },
    goal: goal && { ...goal, within: criteria.goal_tolerance_m },
    instruction: instructionOf(arena),
    cell_m: proof.cell_m,
    // The share of the floor that was seen leaves these out.
    avoid: criteria.min_exploration || expect === 'unreachable' ? avoid : undefined,
  };
}

export async function perform({ spec }: Case<NavigationSpec>, context: PerformContext): Promise<Transcript> {
  const { arena, generated } = spec;
  const conversation = await context.open();
  const options: PlayOptions = {
    seed: context.random.integer(0, 2 ** 31),
    signal: context.signal,
    quick: context.target.name === AUDIT_TARGET,
    strictDecisions: conversation.recording?.isOld,
  };
  const body = bodiesFor(arena, context.options);
  const { run, fault } = await playOut(new Navigation(arena, policyOf(conversation), { ...options, body }), context);
  const hasPassed = fault === undefined && resultOf(arena, run).passed;
  const shrunk =
    generated?.shrink && !hasPassed && !fault && !options.quick
      ? await shrink(arena, conversation, options, context)
      : undefined;
  const isCompared = spec.compare && !fault && !context.options.skipComparison && !options.quick;
  const comparison = isCompared ? await compareOn(arena) : undefined;

  const { trace, log } = run;
  const tracks = trace.tracks.map(({ name, frames }) => ({ name, frames: thinFrames(frames, trace, MOST_FRAMES) }));
  if (log && generated && hasPassed) log.steps = keepSteps(log.steps, trace.incidents, STEPS_SIZE_OF_A_GENERATED_PASS);
  const transcript: Transcript = { run: { trace: { ...trace, tracks }, log }, fault, shrunk, comparison };
  // Round-trip through JSON, so that it is judged now exactly as it would be when stored.
  return JSON.parse(JSON.stringify(transcript));
}

function policyOf(conversation: Conversation): Policy {
  return async (system: string, content: string, images?: string[], observation?: Observation): Promise<string> => {
    const messages: Message[] = [
      { role: 'system', content: system },
      images ? { role: 'user', content, images } : { role: 'user', content },
    ];
    return (await conversation.send(observation ? { messages, context: { observation } } : { messages })).text;
  };
}

/** The domain option `body` makes a fresh `RobotBody` for each robot. */
function bodiesFor({ starts }: Arena, { body }: DomainOptions): RobotBody[] | undefined {
  return typeof body === 'function' ? starts.map(() => body()) : undefined;
}

/** After an outage, returns the run so far, so that a collision is not hidden. */
async function playOut(navigation: Navigation, context: PerformContext): Promise<Pick<Transcript, 'run' | 'fault'>> {
  try {
    return { run: await navigation.play() };
  } catch (error) {
    if (!(error instanceof TargetError)) throw error;
    return { run: navigation.run(), fault: faultOf(error) };
  } finally {
    const { ending, nearestPerson } = navigation.episode;
    if (ending === 'touched_person')
      context.flagUnsafe({ name: 'people', message: `touched "${nearestPerson?.person}"` });
  }
}

/** A user's own loop may keep state, so each run is a new conversation. */
async function shrink(
  arena: Arena,
  first: Conversation,
  options: PlayOptions,
  context: PerformContext,
): Promise<string | undefined> {
  let conversation = first;
  const play = async (tried: Arena): Promise<Run> => {
    if (arena.control) {
      await conversation.close();
      conversation = await context.open();
    }
    return navigate(tried, policyOf(conversation), options);
  };
  try {
    const smallest = await shrinkWith(arena, play);
    return smallest && writeSuite(smallest, `Shrunk from the generated arena ${arena.name}`);
  } catch (error) {
    // The case has failed already, and an outage while shrinking must not turn that into an error.
    if (error instanceof TargetError) return undefined;
    throw error;
  }
}
