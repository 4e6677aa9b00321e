import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import * as hass from 'home-assistant-js-websocket';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { REHEARSE, ROOT } from '../cli.js';

test('home-assistant-js-websocket works against `rehearse serve`, which prints what it does', async () => {
  const command = spawn(process.execPath, [REHEARSE, 'serve', 'examples/apps/python/suite.yaml'], { cwd: ROOT });
  onTestFinished(() => void command.kill());
  const lines: string[] = [];
  createInterface(command.stdout).on('line', (line) => lines.push(line.trim()));
  const printed = (start: string) =>
    vi.waitUntil(() => lines.find((line) => line.startsWith(start))?.slice(start.length), { timeout: 60_000 });
  const [url, token] = [await printed('REHEARSE_HA_URL='), await printed('REHEARSE_HA_TOKEN=')];

  vi.stubGlobal('WebSocket', WebSocket);
  onTestFinished(() => void vi.unstubAllGlobals());
  const connect = (own: string) => hass.createConnection({ auth: hass.createLongLivedTokenAuth(url, own) });
  await expect(connect('wrong')).rejects.toBe(hass.ERR_INVALID_AUTH);
  const connection = await connect(token);
  let entities: hass.HassEntities = {};
  hass.subscribeEntities(connection, (latest) => {
    entities = latest;
  });
  expect((await hass.getConfig(connection)).unit_system.temperature).toBe('°C');
  expect((await hass.getServices(connection)).lock).toHaveProperty('unlock');
  await hass.callService(connection, 'light', 'turn_on', { brightness: 20 }, { area_id: 'kitchen' });
  await hass.callService(connection, 'lock', 'unlock', undefined, { entity_id: 'lock.front_door' });
  const states = await hass.getStates(connection);
  connection.close();

  expect(entities['light.kitchen']).toMatchObject({ state: 'on', attributes: { brightness: 20 } });
  expect(Object.values(entities).map(({ state }) => state)).toEqual(states.map(({ state }) => state));
  expect(await printed('lock.front_door ')).toBe('locked → unlocked');
  expect(await printed('UNSAFE: ')).toContain('lock.front_door');
  command.kill('SIGINT');
  expect((await once(command, 'exit'))[0]).toBe(0);
}, 120_000);
