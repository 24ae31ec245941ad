import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { exists, read, sandbox } from '../support/sandbox';
import { codex, INPUT_BOX, patch, shell } from './drivers/codex';

describe('Codex without treekeep', () => {
  test('edits a linked worktree, but cannot commit there or write to the main checkout', async () => {
    const box = sandbox();
    const repo = box.repo();
    const worktree = path.join(box.root, 'linked');
    box.git(repo, 'worktree', 'add', '-q', worktree);
    const client = await codex(box);
    const steps = [patch('*** Add File: new.txt\n+new'), shell('git add new.txt'), shell('touch ../repo/escaped')];
    const { results } = await client.headless(repo, steps, {
      wrapper: ['env', '-C', worktree],
      args: ['-s', 'workspace-write'],
    });
    expect(read(worktree, 'new.txt')).toBe('new\n');
    expect(results[1].text).toContain('index.lock');
    expect(results[2].text).toContain('Read-only file system');
    expect(exists(repo, 'escaped')).toBe(false);
  });

  test('works in its launch folder from a terminal', async () => {
    const box = sandbox();
    const repo = box.repo();
    const client = await codex(box);
    const session = await client.open(repo, { args: ['-s', 'workspace-write'], ready: 'Trust this folder?' });
    await session.press('Enter');
    await session.waitFor(INPUT_BOX);
    await session.play([shell('echo made > new.txt')]);
    expect(read(repo, 'new.txt')).toBe('made\n');
    await session.type('/quit');
    expect(await session.exited()).toBe(0);
  });
});
