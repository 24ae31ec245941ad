import path from 'node:path';
import { expect } from 'vitest';
import { pi } from '../clients/drivers/pi';
import { sandbox, succeeded } from './sandbox';

export const call = (tool, input = {}) => ({ tool, input });
export const bash = (command) => call('bash', { command });
export const writeFile = (path) => call('write', { path, content: 'x\n' });
export const worktree = (action, target) => call('worktree', { action, target });

/** A repository, and the real Pi with the extension from `treekeep install --pi`. */
export async function piWithExtension() {
  const box = sandbox();
  const repo = box.repo();
  succeeded(box.treekeep(box.root, 'install', '--pi'));
  const client = await pi(box);
  const at = (name) => path.join(repo, '.pi/worktrees', name);
  return {
    box,
    repo,
    client,
    at,
    /** Plays the steps in print mode, and gives the text of each result. */
    async play(steps, args = [], cwd = repo) {
      const out = await client.headless(cwd, steps, { args });
      expect(out.stderr).not.toContain('Extension error');
      succeeded(out);
      return out.results.map(({ text }) => text.trim());
    },
    /** A worktree that another live agent holds. */
    held(name) {
      const { path: cwd } = box.treekeep(repo, 'create', name, '--json').json();
      const agent = box.agent();
      box.hook('pin-worktree', { hook_event_name: 'SessionStart', session_id: name, cwd }, { pid: agent.pid });
      return { ...agent, path: cwd };
    },
    listed: () => box.treekeep(repo, 'list', '--json').json().workspaces,
  };
}
