import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Reply, Request, SendOptions, Session, SessionOptions, Target } from '@rehearse/core';
import { writeAtomically } from '@rehearse/files';
import { isUsableAnswer } from '@rehearse/runner';

export interface JudgeCacheOptions {
  outDir: string;
  /** Changes when the judge does. */
  judgeHash: string;
  redact(text: string): string;
}

/** Wraps a judge so that each question is asked once. Answers that are unusable or contain a secret are not cached. */
export function withJudgeCache(judge: Target, { outDir, judgeHash, redact }: JudgeCacheOptions): Target {
  return {
    name: judge.name,
    capabilities: judge.capabilities,
    close: async (): Promise<void> => judge.close?.(),
    async open(options: SessionOptions): Promise<Session> {
      let session: Session | undefined;
      return {
        async send(request: Request, limits?: SendOptions): Promise<Reply> {
          const file = join(outDir, 'judge-cache', hash('sha256', judgeHash + JSON.stringify(request.messages)));
          const kept = existsSync(file) ? readFileSync(file, 'utf8') : '';
          if (isUsableAnswer(request, kept)) return { text: kept, tool_calls: [], latency_ms: 0 };
          session ??= await judge.open(options);
          const reply = await session.send(request, limits);
          if (isUsableAnswer(request, reply.text) && redact(reply.text) === reply.text)
            writeAtomically(file, reply.text, "the judge's answer");
          return reply;
        },
        close: async (): Promise<void> => session?.close?.(),
      };
    },
  };
}
