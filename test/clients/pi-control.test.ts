import { describe, expect, test } from 'vitest';
import { read, sandbox } from '../support/sandbox';
import { pi } from './drivers/pi';

describe('Pi without treekeep', () => {
  test('lets a write leave its launch folder', async () => {
    const box = sandbox();
    const client = await pi(box);
    await client.headless(box.repo(), [{ tool: 'write', input: { path: '../escaped', content: 'out' } }]);
    expect(read(box.root, 'escaped')).toBe('out');
  });

  test('works in its launch folder from a terminal', async () => {
    const box = sandbox();
    const repo = box.repo();
    const client = await pi(box);
    const session = await client.open(repo);
    const [result] = await session.play([{ tool: 'bash', input: { command: 'pwd' } }]);
    expect(result.text.trim()).toBe(repo);
    await session.type('/quit');
    expect(await session.exited()).toBe(0);
  });
});
