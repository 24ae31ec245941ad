import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { world } from '../support/crash';
import { exists, payload, read } from '../support/sandbox';
import { strike } from '../support/strike';

const SPOILED = {
  newer: [(text) => text.replace('"version":3', '"version":4,"later":true'), 'is from a newer treekeep'],
  damaged: [(text) => text.slice(0, 20), 'is damaged'],
};

function eager() {
  const w = world();
  w.box.configure({ pruneAfterDays: 0, trashDays: 0 });
  w.tk('create', 'w');
  return w;
}

/** Changes each record that `find` gives, and returns the check that they are still so. */
function spoil(w, find, change) {
  const files = w.box
    .sh(w.box.root, `find . -type f ${find}`)
    .split('\n')
    .map((name) => `${w.box.root}/${name}`);
  const texts = files.map((file) => change(read(file)));
  for (const [index, file] of files.entries()) fs.writeFileSync(file, texts[index]);
  return () => expect(files.map((file) => read(file))).toEqual(texts);
}

const session = (w, name) => w.box.hook('pin-worktree', payload(name, { cwd: w.top, session_id: 's' }));

describe.each(Object.entries(SPOILED))('a %s record', (_, [change, cause]) => {
  test.each(['workspace.json', 'member.json', 'used.json', 'holder-*'])('%s keeps its workspace', (name) => {
    const w = eager();
    w.tk('create', 'w');
    session(w, 'session-start.startup-worktree');
    const untouched = spoil(w, `-name '${name}'`, change);
    w.box.treekeep(w.root, 'create', 'w');
    expect(session(w, 'session-end.headless').code).toBe(0);
    const { stdout, stderr } = w.box.treekeep(w.root, 'prune');
    expect(stdout + stderr).toContain(cause);
    expect(w.tk('list').workspaces).toHaveLength(1);
    untouched();
  });

  test('of a trash entry is named, and neither emptied nor restored', () => {
    const w = eager();
    const { id } = w.tk('remove', 'w');
    const untouched = spoil(w, '-name entry.json', change);
    expect(w.box.treekeep(w.root, 'prune').stderr).toContain(cause);
    for (const args of [
      ['trash', 'empty', id, '--force'],
      ['restore', id],
    ])
      expect(w.box.treekeep(w.root, ...args)).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
    untouched();
    expect(exists(w.root, '.git/treekeep/trash', id, '0/tree/README.md')).toBe(true);
  });

  test('of an intent blocks its own workspace and entry, and no other', async () => {
    const w = eager();
    await strike(w.box, 'treekeep', ['remove', 'w'], { cwd: w.root, at: 1, only: 'unlinkSync .*/intents/' });
    const untouched = spoil(w, `-path '*/intents/*'`, change);
    expect(w.box.treekeep(w.root, 'create', 'w')).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
    w.tk('create', 'other');
    const pruned = w.box.treekeep(w.root, 'prune', '--quiet', '--json');
    expect(pruned).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
    expect(pruned.json().expired.map(({ name }) => name)).toEqual(['other']);
    expect(fs.readdirSync(path.join(w.root, '.git/treekeep/trash'))).toHaveLength(1);
    untouched();
  });

  test('in the state folder stops no work in a repository', () => {
    const w = eager();
    session(w, 'session-start.startup-worktree');
    const untouched = spoil(w, `-path '*/.local/state/*.json' ! -path '*/known/*'`, change);
    spoil(w, `-path '*/known/*'`, change);
    expect(session(w, 'user-prompt-submit.after-resume').code).toBe(0);
    w.tk('create', 'other');
    expect(w.tk('prune').removed.map(({ name }) => name)).toEqual(['other']);
    // The project's own record is written anew if it is damaged, but never if it is newer.
    expect(w.box.treekeep(w.root, 'prune', '--all').stderr.includes(cause)).toBe(cause.includes('newer'));
    untouched();
  });
});

test('an entry whose record has lost its parts does not pass for one without work', () => {
  const w = eager();
  w.withWork();
  w.tk('remove', 'w');
  const untouched = spoil(w, '-name entry.json', (text) => JSON.stringify({ ...JSON.parse(text), parts: [] }));
  expect(w.tk('prune').expired).toEqual([]);
  untouched();
});
