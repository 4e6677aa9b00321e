import { dirname, resolve } from 'node:path';
import { manifest as conversationQuality } from '@rehearse/conversation-quality/manifest';
import { type Domain, type DomainManifest, InputError, isObject, messageOf } from '@rehearse/core';
import type { DomainEntry } from '@rehearse/corpus';
import { manifest as homeGuardrail } from '@rehearse/home-guardrail/manifest';
import { manifest as robotHardware } from '@rehearse/robot-hardware/manifest';
import { manifest as robotNavigation } from '@rehearse/robot-navigation/manifest';
import { manifest as voiceCommands } from '@rehearse/voice-commands/manifest';

const BUILT_IN_DOMAINS: readonly DomainEntry[] = [
  { manifest: voiceCommands, load: async () => (await import('@rehearse/voice-commands')).domain },
  { manifest: homeGuardrail, load: async () => (await import('@rehearse/home-guardrail')).domain },
  { manifest: conversationQuality, load: async () => (await import('@rehearse/conversation-quality')).domain },
  { manifest: robotNavigation, load: async () => (await import('@rehearse/robot-navigation')).domain },
  { manifest: robotHardware, load: async () => (await import('@rehearse/robot-hardware')).domain },
];

/** The user's domains come first, and one with a built-in name takes its place. */
export async function domainEntries(
  given: readonly DomainEntry[],
  modules: readonly string[],
  configFile: string = 'config',
): Promise<DomainEntry[]> {
  const configured = await Promise.all(modules.map((specifier) => importDomain(specifier, configFile)));
  const entries = [...given, ...configured, ...BUILT_IN_DOMAINS];
  return entries.filter(
    (entry, position) => entries.findIndex(({ manifest }) => manifest.name === entry.manifest.name) === position,
  );
}

async function importDomain(specifier: string, configFile: string): Promise<DomainEntry> {
  const refuse = (message: string, remedy?: string): InputError =>
    new InputError({ file: configFile, message: `the domain "${specifier}" ${message}`, remedy });
  const { createJiti } = await import('jiti');
  const isFile = /\.[cm]?[jt]s$/.test(specifier);
  const exported = await createJiti(resolve(configFile), { fsCache: false })
    .import<Record<string, unknown>>(isFile ? resolve(dirname(configFile), specifier) : specifier)
    .catch((error: unknown) => {
      const [cause = ''] = messageOf(error).split('\n');
      const name = /^Cannot find \w+ '@rehearse\/([\w-]+)/.exec(cause)?.[1];
      const remedy = name && `install it in your project; in a clone, "pnpm tarball ${name}" packs it`;
      throw refuse(`cannot be loaded: ${cause}`, remedy);
    });

  const domain = exported.domain ?? exported.default;
  const parts = { name: 'string', load: 'function', perform: 'function', judge: 'function' };
  const missing = Object.entries(parts).filter(([key, type]) => !isObject(domain) || typeof domain[key] !== type);
  if (missing.length > 0) {
    throw refuse(
      `lacks ${missing.map(([key]) => key).join(', ')}`,
      'export it as "domain" or by default, with name, load, perform and judge',
    );
  }
  const { name } = domain as Domain;
  const manifest: DomainManifest = {
    description: specifier,
    caseKeys: [],
    ...(exported.manifest as object | undefined),
    name,
  };
  return { manifest, load: async (): Promise<Domain> => domain as Domain };
}
