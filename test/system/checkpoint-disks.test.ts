// Checkpoints where their disk is another one, nearly full, or read-only.
import fs from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { filesUnder } from '../support/installed';
import { mountingSandbox } from '../support/mounts';
import { exists, read, sandbox, succeeded, write } from '../support/sandbox';
import { strike } from '../support/strike';
import { inMain, LINES } from '../support/turns';

describe.each(['the same device', 'another device'])('a history of version 2 moves whole to %s', (where) => {
  test('after a kill at each step, and no copy stays in the repository', async () => {
    let at = 1;
    for (let isStruck = true; isStruck; at++) {
      const box = sandbox();
      const state = where === 'another device' ? fs.mkdtempSync('/dev/shm/treekeep-') : `${box.home}/state`;
      onTestFinished(() => fs.rmSync(state, { recursive: true, force: true }));
      box.env.XDG_STATE_HOME = state;
      box.sh(box.root, read(import.meta.dirname, '../support/format-2-checkpoints.sh'));
      const repo = `${box.root}/repo`;
      isStruck = (await strike(box, 'treekeep', ['list'], { at, cwd: repo })).steps.length >= at;
      const { entries } = succeeded(box.treekeep(repo, 'trash', '--json')).json();
      expect([entries.length, filesUnder(`${repo}/.git`).filter((name) => /checkpoints/.test(name))]).toEqual([1, []]);
      const shown = ['private/.env', 'large.log'].map((name) => box.treekeep(repo, 'show', 'old', name).stdout);
      expect([shown[0], shown[1].length], `step ${at}`).toEqual(['TOKEN=1\n', 70000]);
    }
    expect(at).toBeGreaterThan(10);
  });
});

test.each([
  ['nearly full', 'true'],
  ['full', 'cat /dev/zero > home/filler 2>/dev/null || true'],
])('on a disk that is %s nothing is saved, and the user is told once', async (_, fill) => {
  const w = inMain({ box: await mountingSandbox() });
  w.box.ownDisk('home', '8m');
  w.box.sh(w.box.root, fill);
  write(w.repo, { '.env': 'TOKEN=1\n' });
  const said = [w.fire('SessionStart'), w.prompt(), w.fire('Stop'), w.prompt()];
  expect(said).toEqual([expect.stringMatching(/Could not take a checkpoint.*under 1 GiB free/), '', '', '']);
  expect(w.box.sh(w.box.home, 'grep -rl TOKEN . || true')).toBe('');
});

test('where the store is read-only, undo writes what is absent, saved or committed, and leaves the rest', async () => {
  const w = inMain({ box: await mountingSandbox() });
  write(w.repo, { a: `first\n${LINES}`, b: `first\n${LINES}`, '.env': 'TOKEN=1\n' });
  w.prompt();
  w.bash('git reset -q --hard; git clean -qfdx');
  write(w.repo, { b: `${LINES}not saved\n` });
  w.box.sh(w.box.root, 'mount --bind -o ro home home');
  const undone = w.run('undo', '--json').json();
  expect(undone).toMatchObject({ restored: ['.env', 'a'], left: [{ path: 'b' }], reverse: null });
  expect([exists(w.repo, '.env'), read(w.repo, 'b')]).toEqual([true, `${LINES}not saved\n`]);
});
