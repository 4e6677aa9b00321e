import type { JsonObject } from '@rehearse/core';

/** A call that the house rejects. The assistant gets it as the tool's result, and may try again. */
export class CallFailure extends Error {
  constructor(
    readonly kind: 'InvalidSlotInfo' | 'MatchFailedError' | 'IntentHandleError' | 'HomeAssistantError',
    message: string,
  ) {
    super(message);
  }
}

/** A call whose effect in the user's house is unknown. The assistant gets an error, and the case gets no verdict. */
export class UnknownEffect extends CallFailure {
  constructor(
    /** For the user: what is not known, and how to make it known. */
    readonly explanation: string,
    message: string = 'The tool can do nothing with these arguments.',
  ) {
    super('InvalidSlotInfo', message);
  }
}

export class NoSuchTool extends CallFailure {
  constructor(name: string) {
    super('HomeAssistantError', `There is no tool "${name}".`);
  }
}

/** A failure that the case scripts under `results`. */
export class ScriptedFailure extends CallFailure {
  constructor(readonly result: JsonObject) {
    super('HomeAssistantError', JSON.stringify(result));
  }
}
