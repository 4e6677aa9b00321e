import { givenGoalOf } from '../arena/task.js';
import { span } from '../play/scene.js';
import type { Episode } from '../simulator/episode.js';
import type { Robot } from '../simulator/robot.js';
import { cameraCaption, cameraView } from './camera.js';
import { boundsOfView, labelledMap, type MapKnowledge } from './labelled-map.js';
import { PLAIN_MAP_CAPTION, plainMap } from './plain-map.js';

export interface Picture {
  /** What the prompt says of it. */
  caption: string;
  /** A PNG data URL. Call it before the robot moves. */
  draw(): string;
}

/** The map, if what the robot knows is given, and then the view ahead, if the arena asks for it. */
export function picturesOf(episode: Episode, robot: Robot, knowledge?: MapKnowledge): Picture[] {
  const { arena } = episode;
  const camera = { caption: cameraCaption(arena), draw: (): string => cameraView(episode, robot) };
  return [...(knowledge ? [mapOf(episode, robot, knowledge)] : []), ...(arena.camera_images ? [camera] : [])];
}

function mapOf(episode: Episode, robot: Robot, knowledge: MapKnowledge): Picture {
  const { arena } = episode;
  const { view, candidates } = knowledge;
  if (arena.map_labels) {
    const key =
      'grey unknown, white free, black solid, zones and beacons in their colours, and a white dot at your front';
    const caption = `the map ${span(boundsOfView(view))}, with +y up; ${key}`;
    return { caption, draw: (): string => labelledMap(episode, robot, knowledge) };
  }
  const marks = { pose: robot.odometry, radius: arena.robot.radius_m, goal: givenGoalOf(arena), candidates };
  return { caption: PLAIN_MAP_CAPTION, draw: (): string => plainMap(view, marks) };
}
