import type { ApiSocket, Authorize, WorldApi } from '@rehearse/core';
import { answerRest } from './rest.js';
import { Connection } from './websocket.js';

/** The simulated house as Home Assistant's REST and WebSocket APIs. */
export const homeAssistantApi: WorldApi = {
  name: 'ha',
  request: answerRest,
  connect: (socket: ApiSocket, authorize: Authorize) => new Connection(socket, authorize),
};
