import type { Arena, ArenaCase } from '../arena/arena.js';
import { defineArena } from '../arenas.js';
import { type NavigationResult, resultOf } from '../judge/result.js';
import { Episode, type EpisodeOptions } from '../simulator/episode.js';
import type { Robot } from '../simulator/robot.js';
import { type Command, carryOutCommand, readCommand } from './command.js';
import { DirectLoop } from './loop.js';
import { type Observation, observe } from './observation.js';

/** The simulator alone, for a loop of the user's own. */
export interface Simulator {
  readonly done: boolean;
  /** `robot` is its place in the arena's starts. */
  observe(robot?: number): Observation;
  /** Plays one cycle, with a command for each robot. It rejects a command that it does not understand. */
  act(...commands: Command[]): Promise<void>;
  /** Judged by the arena's criteria. A run that is not done fails. */
  result(): NavigationResult;
}

/** `pictures` gives those that the arena asks for, as PNG data URLs: the map first, and then the view ahead. */
export function createSimulator(
  given: ArenaCase | Arena,
  options: EpisodeOptions = {},
): Simulator & { pictures(robot?: number): string[] } {
  const arena = defineArena(given);
  const episode = new Episode(arena, options);
  const loop = new DirectLoop(episode);
  const { robots } = episode;
  for (const robot of robots) loop.recall(robot);

  const robotAt = (index: number): Robot => {
    const robot = robots[index];
    if (robot === undefined) throw new RangeError(`there is no robot ${index}; the arena has ${robots.length}`);
    return robot;
  };
  const checked = (asked: Command): Command => {
    const { command, fault } = readCommand(asked);
    if (command === undefined) throw new RangeError(fault);
    return command;
  };

  return {
    get done(): boolean {
      return episode.isOver;
    },
    observe: (index: number = 0): Observation => observe(episode, robotAt(index)),
    pictures: (index: number = 0): string[] => loop.picturesFor(robotAt(index)).map((picture) => picture.draw()),
    async act(...asked: Command[]): Promise<void> {
      if (episode.isOver) throw new Error('the run is over; check `done` before acting');
      if (asked.length !== robots.length)
        throw new RangeError(`give a command for each robot: ${robots.length}, not ${asked.length}`);
      const commands = asked.map(checked);
      for (const robot of episode.playing) {
        const summary = await carryOutCommand(episode, robot, commands[robots.indexOf(robot)] as Command);
        robot.annotate(`cycle ${episode.cycles + 1}: ${summary}`);
      }
      episode.endCycle();
      for (const robot of robots) loop.recall(robot);
      if (episode.isOver) await episode.stop();
    },
    result: (): NavigationResult => resultOf(arena, { trace: episode.trace() }),
  };
}
