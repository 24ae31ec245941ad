import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { hooked } from '../support/hooks';
import { exists, read, write } from '../support/sandbox';

describe('on WorktreeRemove', () => {
  test('takes an untouched worktree and its branch without a word', () => {
    const t = hooked();
    const worktree = t.create('demo');
    expect(t.remove(worktree, { cwd: worktree })).toMatchObject({ code: 0, stdout: '', stderr: '' });
    expect(exists(worktree)).toBe(false);
    expect(t.box.git(t.repo, 'branch', '--format=%(refname:short)')).toBe('main');
    expect(t.start(t.repo)).toBe('');
    expect(t.remove(worktree, { cwd: t.box.home }).code).toBe(0);
  });

  test('moves work to the trash, and tells the next session that somebody attends, once', () => {
    const t = hooked();
    const worktree = t.create('demo');
    write(worktree, { '.env': 'secret' });
    expect(t.remove(worktree).code).toBe(0);
    expect(t.start(t.repo, { env: { CLAUDE_CODE_SESSION_ATTENDED: '0' } })).toBe('');
    expect(t.start(t.repo)).toMatch(/\.env.*treekeep restore demo/);
    expect(t.start(t.repo)).toBe('');
    t.box.treekeep(t.repo, 'restore', 'demo');
    expect(read(worktree, '.env')).toBe('secret');
  });

  test.each([
    ['a foreign lock', (t, at) => t.box.sh(at, 'git worktree unlock . && git worktree lock .'), /unpin demo --force/],
    ['a pin by hand', (t) => t.box.treekeep(t.repo, 'pin', 'demo'), /pinned manually.*treekeep unpin demo/],
    ['another holder', (t, at) => t.start(at, { pid: t.box.agent().pid }), /in use by claude \(pid \d+/],
    ['onExit "keep"', (t) => t.box.configure({ onExit: 'keep' }), /onExit.*treekeep remove demo/],
    ['broken settings', (t) => t.box.configure('{"onExit": '), /config\.json/],
  ])('keeps it for %s, and leaves a notice', (_, arrange, cause) => {
    const t = hooked();
    const worktree = t.create('demo');
    arrange(t, worktree);
    expect(t.remove(worktree)).toMatchObject({ code: 1, stdout: '', stderr: expect.stringMatching(cause) });
    expect(exists(worktree, 'README.md')).toBe(true);
    expect(t.start(t.repo)).toMatch(cause);
    expect(t.box.treekeep(t.repo, 'log').stdout).toMatch(cause);
  });

  test('refuses what is no linked worktree', () => {
    const t = hooked();
    const worktree = t.create('demo');
    write(worktree, { 'src/file': '' });
    for (const target of [t.repo, path.join(worktree, 'src'), path.dirname(worktree), t.box.home]) {
      expect(t.remove(target)).toMatchObject({ code: 1, stderr: expect.stringContaining('neither a linked worktree') });
    }
    expect(exists(worktree, 'src/file')).toBe(true);
  });
});

describe("a subagent's worktree", () => {
  function subagent(args) {
    const t = hooked();
    const worktree = t.create('agent-a1');
    const event = (recorded, fields) => {
      const out = t.call('remove', recorded, { cwd: t.repo, ...fields }, { args });
      expect(out).toMatchObject({ code: 0, stdout: '', stderr: '' });
      return exists(worktree);
    };
    const stops = (recorded = 'subagent-stop', fields) => event(recorded, { cwd: worktree, agent_id: 'a1', ...fields });
    const message = (to) => event('pre-tool-use.send-message', { tool_input: { to } });
    return { ...t, worktree, event, stops, message };
  }

  test('goes at SubagentStop with its branch, and expires after a day', () => {
    const t = subagent();
    expect(t.stops('subagent-stop', { agent_id: 'another' })).toBe(true);
    expect(t.stops('subagent-stop.background-agent-with-shell')).toBe(true);
    expect(t.stops('subagent-stop', { background_tasks: [{ id: 'a1', type: 'subagent' }] })).toBe(false);
    expect(t.box.git(t.repo, 'branch', '--format=%(refname:short)')).toBe('main');
    const [{ removedAt, expiresAt }] = t.box.treekeep(t.repo, 'trash', '--json').json().entries;
    expect(Date.parse(expiresAt) - Date.parse(removedAt)).toBe(24 * 3600e3);
  });

  test.each([
    ['an ignored file', (t) => write(t.worktree, { '.env': '' })],
    ['a commit', (t) => t.box.commit(t.worktree, { 'a.txt': 'a' })],
    ['a merged commit', (t) => t.box.git(t.repo, 'merge', t.box.commit(t.worktree, { 'a.txt': 'a' }))],
    ['onExit "keep"', (t) => t.box.configure({ onExit: 'keep' })],
  ])('stays, no longer held, for %s', (_, change) => {
    const t = subagent();
    change(t);
    expect(t.stops()).toBe(true);
    expect(t.row('agent-a1').holders).toEqual([]);
  });

  test('with --defer, goes when the parent stops with no task running', () => {
    const t = subagent(['--defer']);
    expect(t.event('stop')).toBe(true);
    expect(t.stops()).toBe(true);
    expect(t.event('stop.agent-running')).toBe(true);
    expect(t.event('stop.agent-waiting-on-shell')).toBe(true);
    expect(t.event('stop', { session_id: 'another' })).toBe(true);
    expect(t.event('stop')).toBe(false);
  });

  test('comes back for a message, by id or name, even after it has expired', () => {
    const t = subagent(['--defer']);
    write(t.box.home, { 'agent-a1.meta.json': { name: 'scout' } });
    write(t.worktree, { 'node_modules/kept': '' });
    t.stops('subagent-stop', { agent_transcript_path: path.join(t.box.home, 'agent-a1.jsonl') });
    expect(t.event('stop')).toBe(false);
    expect(t.message('another')).toBe(false);
    expect(t.message('scout')).toBe(true);
    expect(exists(t.worktree, 'node_modules/kept')).toBe(true);
    expect(t.row('agent-a1').holders).toHaveLength(1);
    expect(t.event('stop')).toBe(false);
    t.box.treekeep(t.repo, 'trash', 'empty');
    expect(t.message('a1')).toBe(true);
    expect(t.start(t.repo)).toBe('');
  });
});
