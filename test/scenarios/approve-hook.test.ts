import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { hooked } from '../support/hooks';
import { write } from '../support/sandbox';

function approver() {
  const t = hooked();
  const allows = (target, { launch = t.repo, cwd = t.repo, ...fields } = {}) => {
    const input = { cwd, tool_input: { path: target }, ...fields };
    const out = t.call('approve-enter', 'permission-request.enter-worktree-path', input, {
      env: { CLAUDE_PROJECT_DIR: launch },
    });
    expect(out).toMatchObject({ code: 0, stderr: '' });
    if (out.stdout) {
      const decision = { behavior: 'allow' };
      expect(out.json()).toEqual({ hookSpecificOutput: { hookEventName: 'PermissionRequest', decision } });
    }
    return out.stdout !== '';
  };
  return { ...t, allows, sibling: t.byHand('repo.feat-x', '-b', 'feat/x') };
}

test('allows a worktree that is where dir or approve.dirs puts its branch, also through a link', () => {
  const t = approver();
  fs.symlinkSync(t.sibling, path.join(t.box.root, 'link'));
  expect(t.allows(t.sibling)).toBe(true);
  expect(t.allows(path.join(t.box.root, 'link'))).toBe(true);
  expect(t.allows(t.box.treekeep(t.repo, 'create', 'a/b').stdout.trim())).toBe(true);
  const elsewhere = t.byHand('trees/other', '-b', 'other');
  expect(t.allows(elsewhere)).toBe(false);
  t.box.configure({ approve: { dirs: ['{parent}/trees/{branch}'] } });
  expect(t.allows(elsewhere)).toBe(true);
});

test('leaves everything else to the user', () => {
  const t = approver();
  const other = t.box.repo('other');
  t.box.git(other, 'worktree', 'add', '-q', '-b', 'y', '../other.y');
  write(t.box.root, { 'repo.plain/file': '', 'repo.feat-x/src/file': '' });
  t.box.sh(t.box.root, 'cp -a repo.feat-x repo.copy');
  const targets = [
    t.repo,
    t.byHand('repo.wrong', '-b', 'right'),
    t.byHand('repo.detached', '--detach'),
    ...['repo.plain', 'repo.copy', 'repo.absent', 'other.y', 'repo.feat-x/src'].map((name) => `${t.box.root}/${name}`),
  ];
  expect(targets.filter((target) => t.allows(target))).toEqual([]);
  expect(t.allows(t.sibling, { tool_name: 'ExitWorktree' })).toBe(false);
  expect(t.allows(t.sibling, { tool_input: { name: 'feat/x' } })).toBe(false);
});

test('never allows a workspace that another process holds', async () => {
  const t = approver();
  const agent = t.box.agent();
  t.start(t.sibling, { pid: agent.pid });
  expect(t.allows(t.sibling)).toBe(false);
  await agent.end();
  expect(t.allows(t.sibling)).toBe(true);
});

describe('in a repository that the session was not launched in', () => {
  test('does not answer the trust question, whatever the repository says of itself', () => {
    const t = approver();
    write(t.repo, { '.treekeep.json': { approve: { roots: ['/'] } } });
    expect(t.allows(t.sibling, { launch: t.box.repo('other') })).toBe(false);
    expect(t.allows(t.sibling, { launch: t.box.root })).toBe(false);
    t.box.configure({ approve: { roots: [t.box.root] } });
    expect(t.allows(t.sibling, { launch: t.box.root })).toBe(true);
  });

  test('allows once a person has launched a session there and prompted it', () => {
    const t = approver();
    const launch = t.box.repo('other');
    const event = (recorded, CLAUDE_PROJECT_DIR, CLAUDE_CODE_SESSION_ATTENDED) =>
      t.pin(recorded, t.repo, {}, { env: { CLAUDE_PROJECT_DIR, CLAUDE_CODE_SESSION_ATTENDED } });
    event('session-start.startup', t.repo, '1');
    event('user-prompt-submit.after-resume', t.repo, '0');
    event('user-prompt-submit.after-resume', launch, '1');
    expect(t.allows(t.sibling, { launch })).toBe(false);
    event('user-prompt-submit.after-resume', t.repo, '1');
    expect(t.allows(t.sibling, { launch })).toBe(true);
  });
});

test('marks the holder as waiting unless it answered', () => {
  const t = approver();
  const cwd = t.create('demo');
  t.pin('user-prompt-submit.after-resume', cwd);
  expect(t.allows(t.sibling, { cwd })).toBe(true);
  expect(t.row('demo').holders[0].activity).toBe('working');
  expect(t.allows(t.sibling, { cwd, tool_name: 'Bash' })).toBe(false);
  expect(t.row('demo').holders[0].activity).toBe('waiting');
});
