import {
  type JsonObject,
  type Reply,
  type Request,
  type SendOptions,
  type Session,
  type SessionOptions,
  stableStringify,
  type Target,
} from '@rehearse/core';
import { MODEL_SCHEMES, type TargetConfig } from '@rehearse/targets';
import type { Settings } from '../settings.js';
import { type ChosenTarget, isTarget, schemesOf } from '../target-choices.js';
import { applyAppSettings } from './model-settings.js';

/** Marks the app's model in a cassette. It counts as a helper, so it is never replayed as an assistant. */
export const APP_MODEL_PREFIX = 'helper app-model ';

function configOf({ choice }: ChosenTarget): TargetConfig | undefined {
  if (typeof choice === 'string') return { target: choice };
  return isTarget(choice) || 'failover' in choice ? undefined : choice;
}

/** A target's settings are fixed at creation, so one target is created for each set of settings that the app sends. */
export async function createAppModel(
  chosen: ChosenTarget,
  create: (tuned: ChosenTarget) => Promise<Target>,
  settings: Settings,
): Promise<Target> {
  const plain = await create(chosen);
  // The user's own code finds the settings in `context`.
  if (!MODEL_SCHEMES.some((scheme) => schemesOf(chosen).includes(scheme))) return plain;
  const config = configOf(chosen);
  const targets = new Map<string, Promise<Target>>([[stableStringify(config), Promise.resolve(plain)]]);
  const warned = new Set<string>();

  const targetFor = (asked: JsonObject): Promise<Target> => {
    const { tuned, dropped } = applyAppSettings(config, asked, settings);
    for (const name of dropped.filter((own) => !warned.has(own))) {
      warned.add(name);
      settings.onWarning?.({ message: `--app-model does not pass the app's setting "${name}" on to ${plain.name}` });
    }
    const key = stableStringify(tuned);
    const target = targets.get(key) ?? create({ ...chosen, choice: tuned as TargetConfig });
    targets.set(key, target);
    return target;
  };
  return {
    name: plain.name,
    capabilities: plain.capabilities,
    open: async (options: SessionOptions): Promise<Session> => ({
      async send(request: Request, limits?: SendOptions): Promise<Reply> {
        const session = await (await targetFor(request.context ?? {})).open(options);
        return session.send(request, limits).finally(() => session.close?.());
      },
    }),
    close: async (): Promise<void> => {
      await Promise.allSettled([...targets.values()].map(async (target) => (await target).close?.()));
    },
  };
}
