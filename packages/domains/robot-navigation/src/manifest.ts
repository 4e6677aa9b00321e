import type { DomainManifest } from '@rehearse/core';

/** The keys that tell a ROS map, a BARN world and a file of shapes. */
const MAP_KEYS = [['image', 'resolution'], ['cylinders', 'cylinderRadiusM'], ['bounds']];

export const manifest: DomainManifest = {
  name: 'robot-navigation',
  description: 'A model steers a simulated robot through an arena',
  hasReplies: false,
  caseKeys: [
    'name',
    'world',
    'start_pose',
    'startPose',
    'start_poses',
    'startPoses',
    'goal',
    'expect',
    'criteria',
    'robot',
    'sensor',
    'known_map',
    'predict',
    'map_images',
    'map_labels',
    'camera_images',
    'control',
    'system',
    'avoid',
    'visit',
    'generate',
  ],
  options: {
    skipComparison: {
      type: 'switch',
      help: 'do not play the thoughtless policies that a navigation report shows beside the target',
      changesVerdict: false,
    },
  },
  recognise({ value }: { value: unknown }): 'support' | undefined {
    const isMap =
      typeof value === 'object' && value !== null && MAP_KEYS.some((keys) => keys.every((key) => key in value));
    return isMap ? 'support' : undefined;
  },
};
