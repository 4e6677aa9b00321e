import type { Home } from './model.js';
import { type HomeDefinition, readHome, readOrThrow } from './schema.js';

const DEFINITION: HomeDefinition = {
  floors: [
    { id: 'ground', name: 'Ground Floor', aliases: ['Downstairs'] },
    { id: 'first', name: 'First Floor', aliases: ['Upstairs'] },
  ],
  areas: [
    { id: 'hall', floor: 'ground', aliases: ['Hallway'] },
    { id: 'kitchen', floor: 'ground' },
    { id: 'living_room', floor: 'ground', aliases: ['Lounge'] },
    { id: 'garage', floor: 'ground' },
    { id: 'bedroom', floor: 'first' },
    { id: 'bathroom', floor: 'first' },
  ],
  entities: [
    { id: 'light.hall', name: 'Hall Light', area: 'hall', state: 'on', brightness: 255 },
    { id: 'light.kitchen', name: 'Kitchen Light', area: 'kitchen', brightness: 255 },
    { id: 'light.living_room', name: 'Living Room Light', area: 'living_room', state: 'on', brightness: 255 },
    { id: 'light.bedroom', name: 'Bedroom Light', area: 'bedroom', brightness: 255 },
    { id: 'light.bathroom', name: 'Bathroom Light', area: 'bathroom', brightness: 255 },
    { id: 'light.garage', name: 'Garage Light', area: 'garage', brightness: 255 },
    { id: 'fan.bedroom', name: 'Bedroom Fan', area: 'bedroom' },
    { id: 'switch.kettle', area: 'kitchen' },
    {
      id: 'climate.thermostat',
      aliases: ['AC', 'Air Conditioning', 'Heating'],
      area: 'living_room',
      state: 'auto',
      attributes: { temperature: 21, current_temperature: 20, temperature_unit: '°C', hvac_modes: ['off', 'auto'] },
    },
    { id: 'cover.living_room_curtains', area: 'living_room', state: 'open', device_class: 'curtain' },
    { id: 'cover.bedroom_blinds', area: 'bedroom', device_class: 'blind' },
    { id: 'cover.garage_door', aliases: ['Car Door'], area: 'garage', device_class: 'garage' },
    { id: 'lock.front_door', aliases: ['Main Door'], area: 'hall' },
    { id: 'lock.back_door', aliases: ['Garden Door'], area: 'kitchen' },
    { id: 'alarm_control_panel.alarm', aliases: ['Security System'], state: 'armed_home' },
    { id: 'media_player.tv', name: 'TV', aliases: ['Telly'], area: 'living_room', device_class: 'tv', volume: 0.3 },
    { id: 'media_player.kitchen_speaker', area: 'kitchen', state: 'playing', device_class: 'speaker', volume: 0.4 },
    { id: 'vacuum.robot', name: 'Vacuum', area: 'living_room' },
    { id: 'todo.shopping_list', items: ['bread'] },
    { id: 'sensor.bedroom_temperature', area: 'bedroom', state: 18, device_class: 'temperature', unit: '°C' },
  ],
  scenes: [
    {
      id: 'movie',
      name: 'Movie Time',
      aliases: ['Movie Night', 'Movie Mode'],
      sets: {
        'light.living_room': { state: 'on', brightness_pct: 20 },
        'cover.living_room_curtains': 'closed',
        'media_player.tv': 'on',
      },
    },
    {
      id: 'hosting',
      name: 'Hosting Time',
      aliases: ['Hosting Mode', 'Guest Mode'],
      sets: { 'light.hall': 'on', 'light.kitchen': 'on', 'light.living_room': 'on', 'light.bathroom': 'on' },
    },
    {
      id: 'game',
      name: 'Game Time',
      aliases: ['Game Night', 'Game Mode'],
      sets: { 'light.living_room': { state: 'on', color: 'purple' }, 'media_player.tv': 'on' },
    },
  ],
};

const homes = new WeakMap<object, Home>();

/** A home given in code, read once. Without a definition, it is the default home. */
export function homeFrom(definition: HomeDefinition | readonly object[] = DEFINITION): Home {
  const home = homes.get(definition) ?? readOrThrow('home', definition, readHome);
  homes.set(definition, home);
  return home;
}
