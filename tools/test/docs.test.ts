import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { anchorsIn, commandsIn, docPages, fencesIn, linksIn, readPage } from '../checks/doc-examples.js';
import { ROOT } from '../cli.js';
import { rehearse, runScript, vitestIn } from '../testing/commands.js';

// Inside the workspace, so that an example finds the packages that it imports.
const SCRATCH = join(ROOT, 'tools/.rehearse');

function writeOut(fences) {
  mkdirSync(SCRATCH, { recursive: true });
  const cwd = mkdtempSync(join(SCRATCH, 'docs-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const { file, code } of fences) {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), code);
  }
  return cwd;
}

describe.each(docPages())('%s', (page) => {
  it('links only to files and headings that exist', () => {
    const isBroken = (link) => {
      const [path, anchor] = link.split('#');
      const target = path === '' ? page : join(dirname(page), path);
      return !existsSync(join(ROOT, target)) || (anchor && !anchorsIn(readPage(target)).includes(anchor));
    };
    expect(linksIn(readPage(page)).filter(isBroken)).toEqual([]);
  });

  it('has examples that work', { timeout: 300_000 }, async () => {
    const fences = fencesIn(readPage(page));
    const files = fences.filter(({ file }) => file);
    const cwd = writeOut(files);
    const named = (pattern) => files.map(({ file }) => file).filter((file) => pattern.test(file));
    const suites = files.filter(({ language, code }) => language === 'yaml' && /^domain:/m.test(code));
    const commands = fences.filter(({ isChecked }) => isChecked).flatMap(({ code }) => commandsIn(code));
    if (page.endsWith('README.md')) expect(files.length + commands.length, 'a README needs an example').not.toBe(0);

    const expectSuccess = (name, { code, stdout, stderr }) => expect(code, `${name}\n${stdout}${stderr}`).toBe(0);
    for (const { file } of suites) expectSuccess(file, await rehearse(['validate', file], { cwd }));
    for (const file of named(/(^|\.)example\.m?[jt]s$/)) expectSuccess(file, await runScript(file, cwd));
    if (named(/\.test\.ts$/).length > 0) expectSuccess('vitest', await vitestIn(cwd));
    for (const { args, shown } of commands) {
      const { stdout, stderr } = await rehearse(args, { cwd });
      for (const line of shown) expect(stdout + stderr).toContain(line);
    }
  });
});
