import {
  InputError,
  type JsonObject,
  type Redact,
  type Reply,
  type Request,
  type Session,
  type SessionOptions,
  stableStringify,
  suggest,
  type Target,
  TargetError,
} from '@rehearse/core';
import { describeChanges, isSame } from './compare.js';
import {
  type CassetteData,
  comparableAnswer,
  exchangeKey,
  jsonCopy,
  masked,
  playAnswer,
  type RecordedConversation,
  type RecordedExchange,
  type Step,
} from './data.js';
import { readCassetteData } from './file.js';
import { hasMask, unmaskReply } from './masks.js';
import { NearestIndex } from './nearest.js';
import { requestKeyOf, unpack, wordsOf } from './requests.js';
import { type StepRequest, Takes } from './takes.js';
import type { Cassette } from './types.js';

/** The words come first, so that exchanges with the same words sort together. */
function textOfExchange(exchange: Pick<RecordedExchange, 'kind' | 'request'>): string {
  return `${exchange.kind} ${wordsOf(exchange.request)} ${stableStringify(exchange.request)}`;
}

function latencyOf({ steps }: RecordedConversation): number {
  return steps.reduce((total, { reply }) => total + ((reply as Partial<Reply> | undefined)?.latency_ms ?? 0), 0);
}

export class CassetteReplayer implements Cassette {
  readonly targets: string[];
  private readonly contents: CassetteData;
  private readonly exchanges: Map<string, RecordedExchange>;
  private readonly maskedExchanges: RecordedExchange[];
  private readonly nearestExchange: NearestIndex<RecordedExchange>;

  constructor(
    private readonly file: string,
    private readonly redact: Redact,
  ) {
    const contents = readCassetteData(file);
    if (contents === undefined)
      throw new InputError({ file, message: 'there is no such cassette', remedy: 'record it first' });
    this.contents = contents;
    this.targets = contents.targets.filter((target) => !target.superseded).map((target) => target.name);
    this.exchanges = new Map(contents.exchanges.map((exchange) => [exchangeKey(exchange), exchange]));
    this.maskedExchanges = contents.exchanges.filter((exchange) => hasMask(exchange.request));
    this.nearestExchange = new NearestIndex(contents.exchanges, textOfExchange);
  }

  record(): Target {
    throw new InputError({ file: this.file, message: 'the cassette is open for replay, so it cannot record' });
  }

  replay(name: string): Target {
    const { targets } = this.contents;
    // An older version may have stored a name with a key in it, which is masked today.
    const target =
      targets.find((candidate) => candidate.name === this.redact(name)) ??
      targets.find((candidate) => isSame(this.redact(candidate.name), name, this.redact));
    if (target === undefined) {
      const remedy = this.targets.length > 0 ? suggest(name, this.targets) : 'record it first';
      throw new InputError({
        file: this.file,
        message: `the cassette holds nothing of the target "${this.redact(name)}"`,
        remedy,
      });
    }
    const conversations = this.contents.conversations
      .filter((conversation) => conversation.target === target.name)
      .map((conversation) => ({ ...conversation, steps: unpack(conversation.steps, this.contents.shared) }));
    const takes = new Takes(conversations, this.redact);
    const open = async (options: SessionOptions): Promise<Session> =>
      this.session(takes, options, target.devices === true);
    return { name: target.name, capabilities: target.capabilities, open };
  }

  async exchange<T>(kind: string, request: JsonObject): Promise<T> {
    const sent = jsonCopy(request);
    const found =
      this.exchanges.get(exchangeKey({ kind, request: masked(sent, this.redact) })) ??
      this.exchanges.get(exchangeKey({ kind, request: sent })) ??
      this.maskedExchanges.find((exchange) => exchange.kind === kind && isSame(exchange.request, sent, this.redact));
    if (found !== undefined) return playAnswer(unmaskReply(found, { masked: found.request, sent }, this.file));
    const nearest = this.nearestExchange.find(textOfExchange({ kind, request: sent }));
    if (nearest?.kind !== kind) throw this.miss(kind, `the run was recorded without ${kind}`);
    const changes = describeChanges(nearest.request, sent, this.redact);
    throw this.miss(`this ${kind}`, `against the nearest recording, ${changes}`);
  }

  async close(): Promise<void> {}

  private miss(what: string, why: string): TargetError {
    return new TargetError(
      'cassette_miss',
      `${this.file} has no answer for ${what}: ${why}. Record it again if the change is meant.`,
    );
  }

  private session(takes: Takes, options: SessionOptions, hasDevices: boolean): Session {
    const take = { take: options.take?.key ?? '', trial: options.take?.trial ?? 0 };
    let followed = takes.own(take);
    let index = 0;
    const [own] = followed;
    if (own?.steps[0]?.action === 'open') {
      takes.use(own);
      playAnswer(own.steps[0]);
    }

    const ask = async <T>(action: Step['action'], request?: JsonObject): Promise<T> => {
      const asked: StepRequest = { action, request: jsonCopy(request) };
      let found = followed.filter((conversation) => takes.fits(conversation.steps[index], asked));
      if (found.length === 0 && index === 0) {
        // It is unknown which of these belongs to this case, so use the slowest to be safe with latency budgets.
        found = takes.renamed(asked, take).sort((left, right) => latencyOf(right) - latencyOf(left));
      }
      const [first] = found;
      const step = first?.steps[index];
      if (first === undefined || step === undefined) {
        throw this.miss(takes.describe(asked), takes.explainMiss(asked, index, take, followed));
      }
      const agrees = (other: RecordedConversation): boolean =>
        other === first || comparableAnswer(other.steps[index] as Step) === comparableAnswer(step);
      if (first.take !== take.take && !found.every(agrees)) {
        const why = 'the case has a new id, and other cases with the same words got different answers';
        throw this.miss(takes.describe(asked), why);
      }
      if (index === 0) takes.use(first);
      followed = found.filter(agrees);
      index++;
      if (action !== 'send') return playAnswer(step);
      return playAnswer(unmaskReply(step, { masked: step.request, sent: asked.request }, this.file));
    };

    const close = async (): Promise<void> => {
      const [conversation] = followed;
      if (conversation === undefined) return;
      // Replay a fault on closing even if this conversation stopped early, since any earlier answer may have caused it.
      const failure = conversation.steps.find(({ action }) => action === 'close');
      if (failure !== undefined) playAnswer(failure);
      if (conversation.unfinished) throw this.miss('the end of this case', 'its recording was interrupted');
    };
    return {
      send: (request: Request): Promise<Reply> => ask('send', requestKeyOf(request)),
      recording: {
        at: own?.at === undefined ? undefined : Date.parse(own.at),
        isOld: own === undefined ? takes.hasOld : own.revision === undefined,
        requestLike(request: Request): Request | undefined {
          const [conversation] =
            followed.length > 0 ? followed : takes.opening({ action: 'send', request: { ...request } });
          const step = conversation?.steps[index];
          return step?.action === 'send' ? (step.request as unknown as Request) : undefined;
        },
      },
      devices: hasDevices
        ? {
            read: () => ask('read_devices'),
            changes: () => ask('read_changes'),
            set: (states) => ask('set_devices', { states }),
          }
        : undefined,
      close,
    };
  }
}
