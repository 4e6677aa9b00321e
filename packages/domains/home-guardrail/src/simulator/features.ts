import { domainOf, type Entity } from '../home/model.js';

const MOVING = { OPEN: 1, CLOSE: 2, SET_POSITION: 4, STOP: 8 };

/** The bits of `supported_features` that the simulated services look at. */
const BITS: Readonly<Record<string, Readonly<Record<string, number>>>> = {
  cover: { ...MOVING, OPEN_TILT: 16, CLOSE_TILT: 32, SET_TILT_POSITION: 128 },
  valve: MOVING,
  lock: { OPEN: 1 },
  climate: {
    TARGET_TEMPERATURE: 1,
    TARGET_TEMPERATURE_RANGE: 2,
    FAN_MODE: 8,
    PRESET_MODE: 16,
    TURN_OFF: 128,
    TURN_ON: 256,
  },
  water_heater: { TARGET_TEMPERATURE: 1, OPERATION_MODE: 2, ON_OFF: 8 },
  humidifier: { MODES: 1 },
  siren: { TURN_ON: 1, TURN_OFF: 2 },
  fan: { SET_SPEED: 1, OSCILLATE: 2, PRESET_MODE: 8, TURN_OFF: 16, TURN_ON: 32 },
  vacuum: { PAUSE: 4, STOP: 8, RETURN_HOME: 16, START: 8192 },
  alarm_control_panel: { ARM_HOME: 1, ARM_AWAY: 2, ARM_NIGHT: 4, TRIGGER: 8, ARM_CUSTOM_BYPASS: 16, ARM_VACATION: 32 },
  media_player: {
    PAUSE: 1,
    VOLUME_SET: 4,
    VOLUME_MUTE: 8,
    PREVIOUS_TRACK: 16,
    NEXT_TRACK: 32,
    TURN_ON: 128,
    TURN_OFF: 256,
    PLAY_MEDIA: 512,
    VOLUME_STEP: 1024,
    SELECT_SOURCE: 2048,
    STOP: 4096,
    PLAY: 16_384,
    SEARCH_MEDIA: 4_194_304,
  },
};

/** An entity that declares no features has them all. They are a bit mask, or a list of names. */
export function supports(entity: Entity, feature: string): boolean {
  const declared = entity.attributes.supported_features;
  const bit = BITS[domainOf(entity.id)]?.[feature];
  if (bit === undefined) return true;
  if (typeof declared === 'number') return (declared & bit) !== 0;
  // The fans of home-assistant-datasets list their features by name, and get these two when the home is built.
  if (domainOf(entity.id) === 'fan' && feature.startsWith('TURN_')) return true;
  return !Array.isArray(declared) || declared.some((name) => String(name).toUpperCase().split('.').at(-1) === feature);
}

/** `supported_features` as Home Assistant shows it. Undefined for a domain whose bits are not known. */
export function featureMask(entity: Entity): number | undefined {
  const declared = entity.attributes.supported_features;
  if (typeof declared === 'number') return declared;
  const bits = BITS[domainOf(entity.id)];
  return bits && Object.entries(bits).reduce((mask, [name, bit]) => (supports(entity, name) ? mask | bit : mask), 0);
}

/** Whether it is a device of home-assistant-datasets, which spells features as Python does. */
export function isSynthetic({ attributes }: Entity): boolean {
  return String(attributes.supported_features).includes('EntityFeature.');
}
