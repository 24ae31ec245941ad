import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { exists, read, sandbox, write } from '../support/sandbox';
import { bash, claudeCode, isolatedAgent } from './drivers/claude';

describe('Claude Code without treekeep', () => {
  test('deletes its worktree on /exit, with the ignored files in it', async () => {
    const box = sandbox();
    const repo = box.repo();
    const worktree = path.join(repo, '.claude/worktrees/demo');
    const claude = await claudeCode(box);
    const session = await claude.open(repo, { args: ['--worktree', 'demo'] });
    await session.play([bash('echo secret > .env')]);
    expect(read(worktree, '.env')).toBe('secret\n');

    await session.type('/exit');
    expect(await session.exited()).toBe(0);
    expect(exists(worktree)).toBe(false);
    expect(box.git(repo, 'branch', '--list', 'worktree-demo')).toBe('');
  });

  test("runs the sandbox's hooks, and reaches no network but loopback", async () => {
    const box = sandbox();
    const hooks = [{ type: 'command', command: 'echo "word from $HOME"' }];
    write(box.home, { '.claude/settings.json': { hooks: { SessionStart: [{ hooks }] } } });
    const claude = await claudeCode(box);
    const { results } = await claude.headless(box.repo(), [bash('cat /proc/net/dev'), bash('command -v crontab')]);
    expect(results[0].text.match(/\w+(?=:)/g)).toEqual(['lo']);
    expect(results[1].text).toBe(path.join(box.bin, 'crontab'));
    expect(JSON.stringify(claude.requests[0])).toContain(`word from ${box.home}`);
  });

  test('gives an isolated subagent a worktree, and deletes it when nothing changed', async () => {
    const box = sandbox();
    const claude = await claudeCode(box);
    const agent = claude.script([bash('pwd')]);
    await claude.headless(box.repo(), [isolatedAgent(agent)]);
    expect(agent.results[0].text).toContain('/.claude/worktrees/agent-');
    expect(exists(agent.results[0].text)).toBe(false);
  });
});
