import { join } from 'node:path';
import {
  type Case,
  createSecrets,
  type Domain,
  InputError,
  type Secrets,
  type Stage,
  systemClock,
  type Target,
} from '@rehearse/core';
import type { Cassette } from '@rehearse/mock-inference/cassette';
import { printable } from '@rehearse/reporters';
import { fingerprint, type ScheduledTarget, TranscriptReader, TrialRunner } from '@rehearse/runner';
import { type Budget, createBudget, createTarget, type TargetOptions } from '@rehearse/targets';
import { withJudgeCache } from './reading/judge-cache.js';
import { readersOf } from './reading/readers.js';
import { remoteScheduledTarget } from './remote.js';
import { APP_MODEL_PREFIX, createAppModel } from './serving/app-model.js';
import { Apps, isApp } from './serving/apps.js';
import type { Settings } from './settings.js';
import {
  type ChosenTarget,
  cassetteName,
  chooseTarget,
  chooseTargets,
  isTarget,
  providersOf,
  REFERENCE,
  targetHash,
} from './target-choices.js';

/** Distinguishes helpers from assistants in a cassette. */
const HELPER_PREFIX = 'helper ';
/** Format-1 cassettes store the judge under `HELPER_PREFIX`, and with a different request format. */
const JUDGE_PREFIX = `${HELPER_PREFIX}judge `;

/** What a run starts and must close: the targets, their helpers, the speech stage and the cassette. */
export class RunResources {
  readonly secrets: Secrets;
  readonly targetsUnderTest: ScheduledTarget[] = [];
  /** One for each of `targetsUnderTest`. */
  readonly targetHashes: string[] = [];
  trialRunner!: TrialRunner;
  private cassette?: Cassette;
  private apps?: Apps;
  private readonly budget?: Budget;
  private readonly helpers = new Map<string, Promise<Target>>();
  private readonly closers: (() => Promise<void> | undefined)[] = [];

  private constructor(private readonly settings: Settings) {
    this.secrets = createSecrets(settings.env);
    const { maxTotalTokens: maxTokens, maxCost } = settings;
    if (maxTokens !== undefined || maxCost !== undefined) this.budget = createBudget({ maxTokens, maxCost });
  }

  static async open(
    settings: Settings,
    domains: ReadonlyMap<string, Domain>,
    cases: readonly Case[],
  ): Promise<RunResources> {
    const resources = new RunResources(settings);
    try {
      await resources.start(domains, cases);
      return resources;
    } catch (error) {
      await resources.close();
      throw error;
    }
  }

  async close(): Promise<void> {
    const ends = await Promise.allSettled(this.closers.splice(0).map(async (close) => close()));
    await this.cassette?.close();
    this.cassette = undefined;
    const failure = ends.find((end) => end.status === 'rejected');
    if (failure !== undefined) throw failure.reason;
  }

  private async start(domains: ReadonlyMap<string, Domain>, cases: readonly Case[]): Promise<void> {
    const { settings } = this;
    const used = new Set(cases.map((testCase) => testCase.domain));
    await this.openCassette();
    const { seed, timeoutMs, acceptRepairs, options, execute } = settings;
    const hasLegacyJudge = this.hasLegacyJudge(domains, used);
    const helper = (name: string, role?: 'judge'): Promise<Target> =>
      this.helper(name, role === 'judge' && !hasLegacyJudge);
    this.trialRunner = new TrialRunner({
      domains,
      seed,
      timeoutMs,
      acceptRepairs,
      options,
      helper,
      readers: { ...(await readersOf(settings)), hasLegacyJudge },
      keepsTranscript: true,
      stage: await this.startSpeech(),
    });

    if (settings.rejudge !== undefined) return this.startStored(settings.rejudge);
    if (!execute) await this.startApps(domains, cases);
    const recorded =
      settings.replay === undefined
        ? []
        : (this.cassette?.targets ?? []).filter((name) => !name.startsWith(HELPER_PREFIX));
    for (const chosen of chooseTargets(settings, recorded.length > 0 ? recorded : undefined)) {
      const name = this.secrets.redact(
        recorded.includes(chosen.name) ? chosen.name.replace(/ #[\da-f]{8}$/, '') : chosen.name,
      );
      const inUse = [...domains.values()].filter((domain) => used.has(domain.name));
      this.targetsUnderTest.push(
        execute ? remoteScheduledTarget(name, execute, settings) : await this.localScheduledTarget(name, chosen, inUse),
      );
      this.targetHashes.push(targetHash(chosen, settings));
    }
  }

  /** Adds the targets of an earlier run. Their trials are judged from its stored transcripts. */
  private startStored(folder: string): void {
    const stored = new TranscriptReader(folder);
    this.closers.push(async () => {
      stored.close();
      if (stored.lateFaults.size > 0) throw new Error([...stored.lateFaults].join('; '));
    });
    for (const name of stored.header.targets) {
      this.targetsUnderTest.push({
        name,
        concurrency: this.settings.concurrency,
        play: (testCase, key, signal) => this.trialRunner.rejudge(testCase, stored.find(key), key, signal),
      });
      this.targetHashes.push(fingerprint(['stored', name, stored.header]));
    }
  }

  /** Whether the cassette predates the shared judge, and so holds judge answers for only some domains. */
  private hasLegacyJudge(domains: ReadonlyMap<string, Domain>, used: ReadonlySet<string>): boolean {
    const { replay, options, onWarning } = this.settings;
    if (replay === undefined || options.judge === undefined) return false;
    if (this.cassette?.targets.some((name) => name.startsWith(JUDGE_PREFIX))) return false;
    const unjudged = [...used].filter((name) => domains.get(name)?.legacyJudgeRequest === undefined);
    if (unjudged.length > 0) {
      const message =
        `the cassette holds no judge's answers for ${unjudged.join(' or ')}, ` +
        'so only the offline reader reads those';
      onWarning?.({ file: replay, message, remedy: 'record it again with --judge' });
    }
    return true;
  }

  private async localScheduledTarget(
    name: string,
    chosen: ChosenTarget,
    domains: readonly Domain[],
  ): Promise<ScheduledTarget> {
    const shared = chosen.choice === REFERENCE ? undefined : await this.startAssistant(chosen);
    const targets = new Map<string, Target>();
    for (const domain of domains)
      targets.set(domain.name, shared ?? (await this.startTarget(chosen, () => referenceOf(domain))));
    const limits = [...targets.values()].map(
      ({ capabilities }) => capabilities.maxSessions ?? Number.POSITIVE_INFINITY,
    );
    return {
      name,
      concurrency: Math.min(this.settings.concurrency, ...limits),
      play: (testCase, key, signal) =>
        this.trialRunner.play(testCase, targets.get(testCase.domain) as Target, key, signal),
    };
  }

  private async startApps(domains: ReadonlyMap<string, Domain>, cases: readonly Case[]): Promise<void> {
    const { settings } = this;
    const { serve, appModel, replay, baseUrl, retries = 0, temperature, prices } = settings;
    const recorded = this.cassette?.targets.find((name) => name.startsWith(APP_MODEL_PREFIX));
    if (replay !== undefined && recorded !== undefined && appModel === undefined) {
      const remedy =
        'name the app with --target, ' +
        `and add --app-model ${recorded.slice(APP_MODEL_PREFIX.length).replace(/ #.*/, '')}`;
      throw new InputError({ file: replay, message: "the cassette holds an app's model, and not the app", remedy });
    }
    // Replaying a cassette of the app itself needs no server: the served calls are in its replies.
    if (appModel === undefined && (!serve || replay !== undefined)) return;
    Apps.checkTargets(settings);
    const chosen =
      appModel === undefined ? undefined : chooseTarget(appModel, settings, settings.explicit.targetFolder);
    // No retries unless they are asked for, as the app has its own.
    const create = (tuned: ChosenTarget): Promise<Target> =>
      this.create(tuned, { baseUrl, retries, temperature, prices });
    const start = (model: ChosenTarget): Promise<Target> =>
      this.startTarget(model, () => createAppModel(model, create, settings), APP_MODEL_PREFIX);
    const model = chosen && (await start(chosen));
    this.apps = await Apps.start(settings, domains, cases, { model, onSecret: this.secrets.add });
    this.closers.push(() => this.apps?.close());
  }

  private startAssistant(chosen: ChosenTarget): Promise<Target> {
    const { apps, settings } = this;
    if (apps === undefined || !isApp(chosen)) return this.startTarget(chosen, () => this.create(chosen, settings));
    const start = async (): Promise<Target> => apps.add(await this.create(chosen, settings, apps.env), chosen);
    // With `--app-model`, the cassette and the spending cap wrap that model, and the app itself always runs.
    return settings.appModel === undefined ? this.startTarget(chosen, start) : start();
  }

  private helper(name: string, isJudge: boolean): Promise<Target> {
    const chosen = chooseTarget(name, this.settings, this.settings.explicit.targetFolder);
    // A helper with another provider must not inherit the assistant's URL and headers, or a key would go to the wrong
    // server.
    const { appModel } = this.settings;
    const isApart = [...chooseTargets(this.settings), ...(appModel ? [chooseTarget(appModel, this.settings)] : [])]
      .flatMap(providersOf)
      .some((provider) => !providersOf(chosen).includes(provider));
    const { baseUrl, headers, retries, prices } = this.settings;
    const defaults = isApart ? { retries, prices } : { baseUrl, headers, retries, prices };
    const start = async (): Promise<Target> => {
      const live = await this.create(chosen, defaults);
      const judgeHash = targetHash(chosen, { ...this.settings, baseUrl: defaults.baseUrl });
      return isJudge
        ? withJudgeCache(live, { outDir: this.settings.outDir, judgeHash, redact: this.secrets.redact })
        : live;
    };
    const prefix = isJudge ? JUDGE_PREFIX : HELPER_PREFIX;
    const started = this.helpers.get(prefix + name) ?? this.startTarget(chosen, start, prefix);
    this.helpers.set(prefix + name, started);
    return started;
  }

  /** A replay starts nothing, so it needs no key and no network. */
  private async startTarget(chosen: ChosenTarget, create: () => Promise<Target>, prefix: string = ''): Promise<Target> {
    const name = this.secrets.redact(prefix + cassetteName(chosen));
    if (this.settings.replay !== undefined && this.cassette) return this.cassette.replay(name);
    const live = await create();
    // A target object passed in by the caller is closed by the caller.
    if (live !== chosen.choice) this.closers.push(() => live.close?.());
    // The recorder wraps the cap, so that it sees when the cap ends a conversation early.
    const capped = this.budget && chosen.choice !== REFERENCE ? this.budget.wrap(live) : live;
    const open: Target['open'] = (options) => capped.open(options);
    return this.cassette?.record({ name, capabilities: live.capabilities, open }) ?? capped;
  }

  private async create(
    { choice, folder }: ChosenTarget,
    given: TargetOptions,
    env: Settings['env'] = this.settings.env,
  ): Promise<Target> {
    if (isTarget(choice)) return choice;
    const { baseUrl, headers, stream, retries, temperature, prices, allowRealDevices } = given;
    const defaults = { baseUrl, headers, stream, retries, temperature, prices, allowRealDevices };
    const onOutput = (line: string): void => void process.stderr.write(`${printable(this.secrets.redact(line))}\n`);
    return createTarget(choice, {
      ...defaults,
      env,
      cwd: folder,
      onSecret: this.secrets.add,
      onOutput,
    });
  }

  private async openCassette(): Promise<void> {
    const { record, replay, resume } = this.settings;
    const file = record ?? replay;
    if (file === undefined) return;
    const { openCassette } = await import('@rehearse/mock-inference/cassette');
    this.cassette = await openCassette(file, {
      mode: record === undefined ? 'replay' : 'record',
      redact: this.secrets.redact,
      keep: resume,
      date: systemClock.date,
      onWarning: this.settings.onWarning,
    });
  }

  private async startSpeech(): Promise<Stage | undefined> {
    const { full, speech, outDir, env, record } = this.settings;
    if (!full) return undefined;
    const { createSpeechStage } = await import('@rehearse/speech');
    const mode = record === undefined ? 'replay' : 'record';
    const cassette = this.cassette && ({ mode, exchange: this.cassette.exchange.bind(this.cassette) } as const);
    const stage = await createSpeechStage({
      ...speech,
      cacheDir: join(outDir, 'speech-cache'),
      cassette,
      env,
      onSecret: this.secrets.add,
    });
    this.closers.push(() => stage.close?.());
    return stage;
  }
}

function referenceOf(domain: Domain): Promise<Target> {
  if (domain.reference !== undefined) return domain.reference();
  throw new InputError({
    message: `the domain ${domain.name} has no reference assistant`,
    remedy: 'name your own with --target',
  });
}
