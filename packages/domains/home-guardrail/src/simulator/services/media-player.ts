import { round } from '@rehearse/core';
import type { State } from '../../home/model.js';
import { decimal, flag, required, words } from '../arguments.js';
import { becomes, ON_OFF, type Service, type Services, stores } from './service.js';

export const VOLUME_STEP = 0.1;

export function volumeMovedBy(step: number, now: State): Partial<State> {
  const level = Number(now.attributes.volume_level ?? 0.5) + step;
  return { attributes: { volume_level: round(Math.min(1, Math.max(0, level)), 2) } };
}

function stepsVolume(step: number): Service {
  return { needs: ['VOLUME_SET', 'VOLUME_STEP'], act: (_entity, now) => volumeMovedBy(step, now) };
}

function skips(tracks: number, feature: string): Service {
  return {
    needs: [feature],
    act: (_entity, now) => ({ attributes: { media_track: Number(now.attributes.media_track ?? 1) + tracks } }),
  };
}

export const MEDIA_PLAYER: Services = {
  ...ON_OFF,
  turn_on: {
    needs: ['TURN_ON'],
    act: (_entity, { state }) => ({ state: ['off', 'standby'].includes(state) ? 'on' : state }),
  },
  media_play: becomes('playing', 'PLAY'),
  media_pause: becomes('paused', 'PAUSE'),
  media_stop: becomes('idle', 'STOP'),
  media_play_pause: {
    needs: ['PAUSE'],
    act: (_entity, { state }) => ({ state: state === 'playing' ? 'paused' : 'playing' }),
  },
  media_next_track: skips(1, 'NEXT_TRACK'),
  media_previous_track: skips(-1, 'PREVIOUS_TRACK'),
  volume_set: stores('volume_level', decimal('From 0 to 1.', 0, 1), 'VOLUME_SET'),
  volume_up: stepsVolume(VOLUME_STEP),
  volume_down: stepsVolume(-VOLUME_STEP),
  volume_mute: stores('is_volume_muted', flag('Whether it is muted.'), 'VOLUME_MUTE'),
  select_source: stores('source', words('An input.'), 'SELECT_SOURCE', 'source_list'),
  play_media: {
    needs: ['PLAY_MEDIA'],
    fields: { media_content_id: required(words('What to play.')), media_content_type: words('Its kind.') },
    act: (_entity, _now, data) => ({ state: 'playing', attributes: { media_title: data.media_content_id } }),
  },
};
