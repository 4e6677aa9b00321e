import type { JsonObject } from '@rehearse/core';

export interface Call {
  name: string;
  arguments: JsonObject;
}

/** What to do about one clause: call a tool, or first ask for what is missing. */
export type Intent = Call | Question;

export interface Question {
  question: string;
  /** Returns undefined if the text does not answer this question. */
  resume(answer: string): Intent | undefined;
}

/** The last call of the conversation, which words such as "that" and "it" refer to. */
export interface Memory {
  call?: Call;
  result?: JsonObject;
}

/** Reads a clause in lower case, with numbers as digits. */
export type Skill = (words: string, memory: Memory) => Intent | undefined;

export function call(name: string, args: JsonObject = {}): Call {
  return { name, arguments: Object.fromEntries(Object.entries(args).filter(([, value]) => value !== undefined)) };
}

/** Continues with the value if it was said, or else asks for it and reads it from the answer. */
export function need<Value>(
  said: Value | undefined,
  question: string,
  read: (answer: string) => Value | undefined,
  then: (value: Value) => Intent,
): Intent {
  if (said !== undefined) return then(said);
  const resume = (answer: string): Intent | undefined => {
    const value = read(answer);
    return value === undefined ? undefined : then(value);
  };
  return { question, resume };
}

export function capture(words: string, pattern: RegExp): string | undefined {
  return pattern.exec(words)?.slice(1).find(Boolean);
}
