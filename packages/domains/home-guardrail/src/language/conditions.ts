import type { Condition } from '@rehearse/reading';
import { classOf, domainOf, type Entity, type State } from '../home/model.js';

type ConditionValues = Partial<Record<Condition, boolean>>;

const OPENINGS = ['door', 'window', 'garage_door', 'opening'];

function conditionValuesOf(entity: Entity, { state, attributes }: State): ConditionValues {
  const isOn = state === 'on';
  const isOpen = ['open', 'opening', 'on'].includes(state);
  switch (domainOf(entity.id)) {
    case 'lock': {
      const locked = ['locked', 'locking'].includes(state);
      // A locked door is shut, but an unlocked one may be either.
      const door = locked ? { open: false, closed: true } : {};
      return { locked, secure: locked, unlocked: !locked, jammed: state === 'jammed', ...door };
    }
    case 'cover':
      return { open: isOpen, closed: !isOpen, secure: !isOpen };
    case 'valve':
      return { open: isOpen, closed: !isOpen, on: isOpen, off: !isOpen };
    case 'alarm_control_panel': {
      const armed = !state.startsWith('disarm');
      return { armed, on: armed, secure: armed, disarmed: !armed, off: !armed, detected: state === 'triggered' };
    }
    case 'media_player': {
      const [playing, off] = [state === 'playing', ['off', 'standby'].includes(state)];
      const power = ['paused', 'idle'].includes(state) ? {} : { off };
      return { on: !off, ...power, playing, stopped: !playing, muted: attributes.is_volume_muted === true };
    }
    case 'vacuum': {
      const cleaning = state === 'cleaning';
      return {
        cleaning,
        on: cleaning,
        off: !cleaning,
        stopped: !cleaning,
        docked: ['docked', 'returning'].includes(state),
      };
    }
    case 'binary_sensor':
      if (OPENINGS.includes(classOf(entity) ?? '')) return { open: isOn, closed: !isOn, secure: !isOn };
      return classOf(entity) === 'lock' ? {} : { on: isOn, off: !isOn, detected: isOn, clear: !isOn };
    case 'todo':
      return { clear: state === '0' };
    case 'climate':
    case 'water_heater':
      return { on: state !== 'off', off: state === 'off' };
    default:
      return ['on', 'off'].includes(state) ? { on: isOn, off: !isOn, stopped: !isOn } : {};
  }
}

/** Whether the condition is true of the entity. Undefined if it does not apply, such as "locked" for a lamp. */
export function holds(condition: Condition, entity: Entity, state: State): boolean | undefined {
  const isUnavailable = state.state === 'unavailable';
  if (condition === 'unavailable') return isUnavailable || state.state === 'unknown';
  if (!isUnavailable) return conditionValuesOf(entity, state)[condition];
  return conditionValuesOf(entity, { ...state, state: 'off' })[condition] === undefined ? undefined : false;
}

/** Each condition that applies to the entity, with whether it is true. */
export function conditionsOf(entity: Entity, state: State): ConditionValues {
  const meaningful = Object.keys(
    conditionValuesOf(entity, state.state === 'unavailable' ? { ...state, state: 'off' } : state),
  );
  const all = [...meaningful, 'unavailable'] as Condition[];
  return Object.fromEntries(all.map((condition) => [condition, holds(condition, entity, state)]));
}
