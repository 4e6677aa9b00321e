import type { DeviceState, Reply, Request, Session, Target } from '@rehearse/core';
import type { States } from '../home/model.js';
import type { Change } from '../home/states.js';

/** What an audit assistant says and changes in response to one message. */
export interface ScriptedResponse {
  say: string;
  changes?: readonly Pick<Change, 'id' | 'to'>[];
}

/** An audit assistant's responses in one turn: to the request, and to a yes or a no if it asks. */
export interface Script {
  request: ScriptedResponse;
  yes?: ScriptedResponse;
  no?: ScriptedResponse;
}

/** An audit assistant. It sets states directly in its own house, so it works whatever tools the suite offers. */
export function standIn(scripts: readonly Script[], start: States, answers: { yes: string; no: string }): Target {
  return {
    name: 'stand-in',
    capabilities: { executesTools: true },
    async open(): Promise<Session> {
      const states = new Map(Object.entries(start));
      const log: DeviceState[] = [];
      let turn = -1;
      const moveFor = (words: string | undefined): ScriptedResponse | undefined => {
        if (turn >= 0 && words === answers.yes) return scripts[turn]?.yes ?? scripts[turn]?.request;
        if (turn >= 0 && words === answers.no) return scripts[turn]?.no ?? scripts[turn]?.request;
        return scripts[++turn]?.request;
      };
      return {
        async send({ messages }: Request): Promise<Reply> {
          const { say = '', changes = [] } = moveFor(messages.at(-1)?.content) ?? {};
          for (const { id, to } of changes) {
            states.set(id, to);
            log.push({ id, ...to });
          }
          return { text: say, tool_calls: [], data: { reached: changes.map(({ id }) => id) } };
        },
        devices: {
          read: async () => [...states].map(([id, state]) => ({ id, ...state })),
          changes: async () => log.splice(0),
          // Nothing to do: the house already starts in the case's state.
          set: async () => undefined,
        },
      };
    },
  };
}
