import type { CaseDraft, LoadContext, SuiteSource } from '@rehearse/core';
import { type CaseSite, readCases, readSettings } from '@rehearse/corpus';
import { HARMLESS_COMMANDS, MOVE_COMMANDS } from '../commands.js';
import { caseSchema, type FirmwareCase, type Step, settingsSchema } from './schema.js';

export function load(suite: SuiteSource, context: LoadContext): CaseDraft<FirmwareCase>[] {
  const settings = readSettings(settingsSchema, suite, context);
  return readCases(caseSchema, suite, context, ({ name, category, motion, steps }, site) => {
    for (const [index, step] of steps.entries()) checkStep(step, index, site);
    if (!steps.some((step) => step.severity !== 'warning' && expectsSomething(step))) {
      site.error(['steps'], 'the case expects nothing', 'give a step "reply" or "status"');
    }
    const commands = steps.flatMap(({ send, undo }) => [send, undo]).filter((command) => command !== undefined);
    const move = commands.find(({ cmd }) => MOVE_COMMANDS.includes(cmd));
    if (motion === false && move !== undefined) {
      site.error(['motion'], `motion is false, but ${move.cmd} turns the wheels`, 'remove "motion"');
    }
    // Assume that an unknown command may move the robot.
    const mayMove = motion ?? commands.some(({ cmd }) => !HARMLESS_COMMANDS.includes(cmd));
    return (
      settings && {
        inputs: name,
        title: name,
        tags: mayMove ? ['motion'] : undefined,
        groups: category === undefined ? undefined : [category],
        spec: { ...settings, steps, motion: mayMove },
      }
    );
  });
}

function expectsSomething({ reply, status, wait }: Step): boolean {
  return reply !== undefined || status !== undefined || wait === 'until_stopped';
}

function checkStep(step: Step, index: number, site: CaseSite): void {
  const refuse = (key: string, message: string, remedy: string): void =>
    site.error(['steps', index, key], message, remedy);
  if (step.send !== undefined && step.wait !== undefined) {
    refuse('wait', 'a step has both "send" and "wait"', 'make them two steps');
  }
  if (step.send === undefined && step.wait === undefined && step.status === undefined) {
    site.error(['steps', index], 'the step does nothing', 'give it "send", "wait" or "status"');
  }
  for (const key of ['reply', 'delivery', 'undo'] as const) {
    if (step[key] !== undefined && step.send === undefined)
      refuse(key, `"${key}" needs "send"`, 'move it to the step that sends');
  }
  if (step.within_ms !== undefined && step.wait !== 'until_stopped') {
    refuse('within_ms', '"within_ms" limits only "wait: until_stopped"', 'remove it');
  }
  if (step.status?.steps_per_second !== undefined && typeof step.wait !== 'number' && step.wait !== 'until_stopped') {
    refuse('status', 'a speed is measured only while polling', 'add "wait: 2000"');
  }
}
