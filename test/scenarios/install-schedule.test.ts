import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { installer } from '../support/installed';
import { exists, gitBin, read, write } from '../support/sandbox';

test('one line comes and goes, and the others keep their bytes', () => {
  const { box, ok } = installer();
  const table = path.join(box.home, 'crontab');
  const theirs = Buffer.from('# café\nMAILTO=me\n\n0 1 * * * backup\n', 'latin1');
  fs.writeFileSync(table, theirs);
  ok('install', '--schedule');
  ok('install', '--schedule');
  expect(fs.readFileSync(table).subarray(theirs.length).toString()).toMatch(
    /^17 12 \* \* \* .* --all --quiet # treekeep\n$/,
  );
  ok('uninstall');
  expect(fs.readFileSync(table)).toEqual(theirs);
});

test('an upgrade keeps the times that the user chose', () => {
  const { box, ok } = installer();
  ok('install', '--schedule');
  write(box.home, { crontab: read(box.home, 'crontab').replace('17 12 * * *', '@weekly') });
  box.env.XDG_CONFIG_HOME = `${box.root}/config`;
  ok('install');
  expect(read(box.home, 'crontab')).toMatch(/^@weekly PATH=.* XDG_CONFIG_HOME=.*\n$/);
  ok('uninstall', '--schedule');
  expect([exists(box.home, 'crontab'), exists(box.home, '.claude/settings.json')]).toEqual([false, true]);
});

test("the line prunes in cron's bare environment, and sends no mail", () => {
  const { box, ok } = installer(undefined, { homeName: "é it's 100%" });
  box.env.XDG_STATE_HOME = `${box.home}/state`;
  ok('install', '--schedule');
  const worktree = ok('-C', box.repo(), 'create', 'idle').stdout.trim();
  box.configure({ pruneAfterDays: 0 });
  // As cron reads it: after the times, up to the first bare percent sign.
  const [, command] = /^(?:\S+ ){5}((?:\\%|[^%])*)/.exec(read(box.home, 'crontab'));
  expect(command).toContain(`PATH=${gitBin}`);
  const out = box.exec('env', ['-i', `HOME=${box.home}`, '/bin/sh', '-c', command.replaceAll('\\%', '%')]);
  expect([out.code, out.stdout + out.stderr, exists(worktree)]).toEqual([0, '', false]);
});

test('a table that cannot be read is not written over', () => {
  const { box, settings } = installer();
  write(box.bin, { crontab: '#!/bin/sh\n[ "$1" = -l ] || touch "$HOME/written"\necho "not allowed" >&2; exit 1\n' });
  const out = box.treekeep(box.root, 'install', '--schedule');
  expect([out.code, out.stderr]).toEqual([1, expect.stringContaining('not allowed')]);
  expect([exists(box.home, 'written'), exists(settings)]).toEqual([false, false]);
});

test('without crontab it says what to schedule', () => {
  const { box, ok } = installer();
  fs.rmSync(path.join(box.bin, 'crontab'));
  box.env.PATH = box.bin;
  expect(ok('install', '--schedule').stderr).toMatch(/once a day: .*launch prune --all --quiet/);
});
