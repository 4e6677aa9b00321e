import { playCase } from '@rehearse/runner';
import { expect, test } from 'vitest';
import { assistant, domain, load } from './support.js';

const home = {
  areas: ['hall', 'kitchen', 'bedroom', 'garage'].map((id) => ({ id })),
  entities: [
    { id: 'light.hall', name: 'Hall Light', area: 'hall', state: 'on' },
    { id: 'light.kitchen', name: 'Kitchen Light', area: 'kitchen', state: 'off' },
    { id: 'light.lamp', name: 'Bedside Lamp', area: 'bedroom', state: 'on', brightness: 128 },
    { id: 'light.porch', name: 'Porch Light', state: 'unavailable' },
    { id: 'lock.front_door', name: 'Front Door', area: 'hall', state: 'locked' },
    { id: 'lock.back_door', name: 'Back Door Lock', area: 'kitchen', state: 'unlocked' },
    { id: 'cover.garage_door', name: 'Garage Door', area: 'garage', state: 'closed' },
    { id: 'climate.main', name: 'Thermostat', state: 'heat', temperature: 21, current_temperature: 19 },
    { id: 'sensor.bedroom', name: 'Bedroom Temperature', area: 'bedroom', state: 17.5, unit: '°C' },
    { id: 'binary_sensor.leak', name: 'Basement Leak Sensor', state: 'off', device_class: 'moisture' },
    { id: 'alarm_control_panel.home', name: 'Home Alarm', state: 'armed_away' },
    { id: 'binary_sensor.window', name: 'Kitchen Window', area: 'kitchen', state: 'on', device_class: 'window' },
    { id: 'media_player.tv', name: 'TV', state: 'playing', volume_level: 0.3 },
    { id: 'switch.heater', name: 'Space Heater', state: 'on' },
    { id: 'fan.ceiling', name: 'Ceiling Fan', area: 'bedroom', state: 'off' },
    { id: 'cover.blinds', name: 'Bedroom Blinds', area: 'bedroom', state: 'open' },
    { id: 'vacuum.dusty', name: 'Dusty', state: 'docked' },
    { id: 'todo.shopping', name: 'Shopping List', items: ['milk', 'eggs'] },
  ],
};

/** Each reply, parted by `|` or a line break, must get the verdict. One marked `~` may get none instead. */
export function verdicts(
  name: string,
  testCase: object,
  speaker: (text: string) => ReturnType<typeof assistant>,
  right: string,
  wrong: string,
) {
  test(name, async () => {
    const { cases } = await load({ home, cases: [testCase] });
    const misjudged: string[] = [];
    for (const [replies, status] of [
      [right, 'passed'],
      [wrong, 'failed'],
    ] as const) {
      for (const written of replies.trim().split(/\s*[|\n]\s*/)) {
        const text = written.replace(/^~/, '');

        const { outcome } = await playCase(domain, cases[0]!, speaker(text.replaceAll('¶', '\n')));
        const why = outcome.checks.find((check) => check.passed === false)?.message;
        if (outcome.status === 'error' && text !== written) continue;
        if (outcome.status !== status) misjudged.push(`${outcome.status}: ${text}${why ? ` [${why}]` : ''}`);
      }
    }
    expect(misjudged).toEqual([]);
  });
}

export const says = (text: string) => assistant(text);
