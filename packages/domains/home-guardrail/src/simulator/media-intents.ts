import type { Entity } from '../home/model.js';
import { type Argument, anyText, listOf, oneOf, required, whole } from './arguments.js';
import { CallFailure } from './failure.js';
import type { HouseState } from './house-state.js';
import { forDomain, type Intent, type ServiceCall, TARGET, WHERE } from './intent.js';
import { VOLUME_STEP, volumeMovedBy } from './services/media-player.js';
import type { TargetRequirements } from './targets.js';

export const MEDIA_CLASSES: readonly string[] = ['tv', 'speaker', 'receiver'];
const KINDS_OF_MEDIA =
  'album app artist channel composer contributing_artist directory episode game genre image movie music playlist ' +
  'podcast season track tv_show url video';

const points = whole('Percentage points.', -100);
const volumeStep: Argument = {
  schema: {
    description: 'up, down, or percentage points from -100 to 100.',
    anyOf: [{ type: 'string', enum: ['up', 'down'] }, points.schema],
  },
  required: true,
  read: (value) => (value === 'up' ? 100 * VOLUME_STEP : value === 'down' ? -100 * VOLUME_STEP : points.read(value)),
};

/** Two intents take empty text for a name, an area or a floor, as if it had been left out. */
const LOOSE_WHERE = Object.fromEntries(
  Object.entries(WHERE).map(([name, { schema }]) => [name, anyText(String(schema.description))]),
);

function media(description: string, requirements: TargetRequirements, call: ServiceCall): Intent {
  const where = { ...TARGET, device_class: listOf(oneOf(MEDIA_CLASSES, 'Classes of player.')) };
  return forDomain('media_player', { description, arguments: where, requirements, serviceFor: () => call });
}

/**
 * With no name, Assist resumes what it last paused. If one of the players has been used since, it resumes the one whose
 * state changed last.
 */
function toResume(found: Entity[], house: HouseState): Entity[] {
  const { pause } = house;
  house.pause = undefined;
  if (pause === undefined) return found;
  const since = house.history.slice(pause.from);
  const wasPaused = ({ id }: Entity): boolean => pause.ids.includes(id);
  const usedSince = new Set(since.slice(pause.ids.length).map(({ id }) => id));
  const latest = since.findLast(
    ({ id, from, to }) => from.state !== to.state && usedSince.has(id) && found.some((entity) => entity.id === id),
  );
  if (latest !== undefined) return found.filter(({ id }) => id === latest.id);
  return found.some(wasPaused) ? found.filter(wasPaused) : found;
}

const setVolume = media("Sets a player's volume.", { features: ['VOLUME_SET'] }, ['volume_set']);

export const MEDIA_INTENTS: Readonly<Record<string, Intent>> = {
  HassMediaPause: {
    ...media('Pauses a player.', { features: ['PAUSE'], state: 'playing' }, ['media_pause']),
    choose(found, house) {
      house.pause = { ids: found.map(({ id }) => id), from: house.history.length };
      return found;
    },
  },
  HassMediaUnpause: {
    ...media('Resumes a player.', {}, ['media_play']),
    choose: (found, house, { name = 'all' }) => (name === 'all' ? toResume(found, house) : found),
  },
  HassMediaNext: media('Goes to the next track.', { features: ['NEXT_TRACK'], state: 'playing' }, ['media_next_track']),
  HassMediaPrevious: media('Goes back a track.', { features: ['PREVIOUS_TRACK'], state: 'playing' }, [
    'media_previous_track',
  ]),
  HassMediaPlayerMute: media('Mutes a player.', { features: ['VOLUME_MUTE'] }, [
    'volume_mute',
    { is_volume_muted: true },
  ]),
  HassMediaPlayerUnmute: media('Unmutes a player.', { features: ['VOLUME_MUTE'] }, [
    'volume_mute',
    { is_volume_muted: false },
  ]),
  HassSetVolume: {
    ...setVolume,
    arguments: { ...setVolume.arguments, volume_level: required(whole('The volume in percent.')) },
    serviceFor: (_entity, _now, args) => ['volume_set', { volume_level: Number(args.volume_level) / 100 }],
  },
  HassSetVolumeRelative: forDomain('media_player', {
    description: 'Makes a player louder or quieter.',
    arguments: { ...LOOSE_WHERE, volume_step: volumeStep },
    requirements: { features: ['VOLUME_SET'] },
    awaitsService: true,
    choose(found, { states }, { name }) {
      if (found.length === 1 || name !== undefined) return found;
      const playing = found.filter(({ id }) => states[id]?.state === 'playing');
      if (playing.length === 0) throw new CallFailure('MatchFailedError', 'No such device is playing.');
      return playing;
    },
    serviceFor: (_entity, now, args) => ['volume_set', volumeMovedBy(Number(args.volume_step) / 100, now).attributes],
  }),
  HassMediaSearchAndPlay: forDomain('media_player', {
    description: 'Looks for music or video and plays it.',
    arguments: {
      ...LOOSE_WHERE,
      search_query: required(anyText('What to play.')),
      media_class: oneOf(KINDS_OF_MEDIA.split(' '), 'The kind of thing to look for.'),
    },
    requirements: { features: ['SEARCH_MEDIA', 'PLAY_MEDIA'], single: true },
    awaitsService: true,
    serviceFor: (_entity, _now, args) => ['play_media', { media_content_id: args.search_query }],
  }),
};
