import { InputError, type Problem } from '@rehearse/core';
import { identityOf } from './identity.js';

/** Paths by their role in the command, worded for error messages: `{ 'a suite': files, 'the config': file }`. */
export type FilesByRole = Readonly<Record<string, string | undefined | readonly (string | undefined)[]>>;

/**
 * Refuses, with an `InputError`, a command that would write over a file that it reads, or write two things to one file.
 * Call it before anything is written.
 */
export function guardFiles({ reads, writes }: { reads: FilesByRole; writes: FilesByRole }): void {
  const inputs = new Map(usesOf(reads).map(({ identity, role }) => [identity, role]));
  const outputs = new Map<string, string>();
  const problems: Problem[] = [];
  for (const { file, identity, role } of usesOf(writes)) {
    const [input, output] = [inputs.get(identity), outputs.get(identity)];
    const remedy = 'write to another';
    if (input !== undefined) {
      problems.push({ file, message: `this file is read as ${input}, and ${role} would overwrite it`, remedy });
    } else if (output !== undefined) {
      problems.push({ file, message: `both ${output} and ${role} would be written to this file`, remedy });
    }
    outputs.set(identity, role);
  }
  if (problems.length > 0) throw new InputError(problems);
}

function usesOf(files: FilesByRole): { file: string; identity: string; role: string }[] {
  return Object.entries(files).flatMap(([role, paths]) =>
    [paths].flat().flatMap((file) => {
      const identity = file === undefined ? undefined : identityOf(file);
      return file === undefined || identity === undefined ? [] : [{ file, identity, role }];
    }),
  );
}
