import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { keyOf, slashed } from '../../lib/system/paths';
import { lockOn } from '../support/hooks';
import { commandsIn, filesUnder, installer, OTHER_HOOKS, onWindows } from '../support/installed';
import { exists, gitBin, read, write } from '../support/sandbox';

test('install registers six hooks and the skill, and uninstall leaves only the log', () => {
  const { box, ok, settings } = installer();
  const before = filesUnder(box.home);
  const bin = path.join(box.home, '.local/share/treekeep/bin');
  expect(ok('install').stdout).toContain(onWindows ? `add ${bin} to your PATH` : `export PATH=${bin}:"$PATH"`);
  expect(commandsIn(settings)).toEqual({
    SessionStart: ['pin-worktree', 'prune --daily', 'checkpoint'],
    UserPromptSubmit: ['pin-worktree', 'checkpoint'],
    Stop: ['pin-worktree', 'remove --defer', 'checkpoint'],
    PreToolUse: ['remove --defer', 'checkpoint', 'checkpoint', 'checkpoint'],
    PostToolUse: ['pin-worktree', 'checkpoint', 'checkpoint'],
    PostToolUseFailure: ['checkpoint'],
    SessionEnd: ['pin-worktree'],
    PermissionRequest: ['approve-enter'],
    WorktreeCreate: ['create'],
    WorktreeRemove: ['remove --defer'],
    SubagentStop: ['remove --defer'],
  });
  const skill = read(box.home, '.claude/skills/switch-worktree/SKILL.md');
  expect(skill).toContain(onWindows ? '/libexec/treekeep.cjs resolve' : `${bin}/treekeep resolve`);
  expect(skill).not.toContain('CLAUDE_PLUGIN_ROOT');
  ok('uninstall');
  expect(filesUnder(box.home)).toEqual([...before, '.local/state/treekeep/log.jsonl'].sort());
  expect(ok('uninstall').stdout).toContain('No hook or program');
});

test('a dry run writes nothing', () => {
  const { box, ok, settings } = installer();
  const before = filesUnder(box.home);
  const flags = onWindows ? [] : ['--schedule'];
  expect(ok('install', '--dry-run', '--codex', ...flags).stdout.match(/^to do/gm)).toHaveLength(4 + flags.length);
  expect(filesUnder(box.home)).toEqual(before);
  ok('install');
  const installed = [filesUnder(box.home), read(settings)];
  expect(ok('uninstall', '--dry-run').stdout).toContain(`out of ${settings}`);
  expect([filesUnder(box.home), read(settings)]).toEqual(installed);
});

test('installing again changes nothing and keeps the guard', () => {
  const { ok, settings } = installer(JSON.stringify(OTHER_HOOKS));
  ok('install', '--guard');
  const first = read(settings);
  ok('install');
  expect(read(settings)).toBe(first);
  const PreToolUse = ['lint', 'remove --defer', 'checkpoint', 'checkpoint', 'checkpoint'];
  expect(commandsIn(settings).PreToolUse).toEqual([...PreToolUse, 'guard', 'guard']);
  ok('uninstall', '--guard');
  expect(commandsIn(settings)).toMatchObject({ PreToolUse, WorktreeCreate: ['create'] });
});

test('create never stands without remove', () => {
  const { ok, settings } = installer();
  ok('install', '--only', 'create,pin-worktree');
  expect(commandsIn(settings)).toMatchObject({ WorktreeCreate: ['create'], WorktreeRemove: ['remove --defer'] });
  expect(commandsIn(settings).PermissionRequest).toBeUndefined();
  ok('uninstall', '--only', 'remove');
  expect(new Set(Object.values(commandsIn(settings)).flat())).toEqual(new Set(['pin-worktree']));
});

test('an unknown name is a usage error', () => {
  const { box } = installer();
  const out = box.treekeep(box.root, 'install', '--only', 'pin');
  expect([out.code, out.stderr]).toEqual([2, expect.stringContaining('pin-worktree')]);
});

test('another WorktreeCreate hook and the plugin are pointed out', () => {
  const hooks = { WorktreeCreate: [{ hooks: [{ type: 'command', command: 'my-create' }] }] };
  const { ok } = installer(JSON.stringify({ hooks, enabledPlugins: { 'treekeep@treekeep': true } }));
  const { stderr } = ok('install');
  expect(stderr).toContain('another WorktreeCreate hook (my-create)');
  expect(stderr).toContain('claude plugin uninstall treekeep@treekeep');
});

test('CLAUDE_CONFIG_DIR and XDG_DATA_HOME say where things go', () => {
  const { box, ok } = installer();
  Object.assign(box.env, { CLAUDE_CONFIG_DIR: `${box.root}/claude`, XDG_DATA_HOME: `${box.root}/data` });
  ok('install');
  expect(read(box.root, 'claude/settings.json')).toContain(`${slashed(box.root)}/data/treekeep/libexec/`);
  expect(exists(box.root, 'claude/skills/switch-worktree/SKILL.md')).toBe(true);
  expect(exists(box.home, '.claude')).toBe(false);
});

test('the programs stay until the last settings file lets go of them', () => {
  const { box, ok, settings } = installer();
  const all = [`${box.root}/a.json`, `${box.root}/b.json`, settings, `${box.home}/.local/share/treekeep`];
  ok('install');
  ok('install', '--settings', 'a.json');
  ok('install', '--settings', 'b.json');
  ok('uninstall', '--settings', 'a.json');
  expect(all.filter((file) => exists(file))).toEqual(all.slice(1));
  ok('uninstall');
  expect(all.filter((file) => exists(file))).toEqual([]);
});

test("a skill of the user's own by that name is left alone", () => {
  const { box, ok } = installer();
  write(box.home, { '.claude/skills/switch-worktree/SKILL.md': 'mine\n' });
  expect(ok('install').stderr).toContain('is not ours');
  ok('uninstall');
  expect(read(box.home, '.claude/skills/switch-worktree/SKILL.md')).toBe('mine\n');
});

test('Codex gets the pin, checkpoints, the guard on request, and commands that a second install keeps', () => {
  const { box, ok, settings } = installer();
  const hooks = path.join(box.home, '.codex/hooks.json');
  expect(ok('install', '--only', 'codex', '--guard').stderr).toContain('trust');
  const [pin, checkpoint, guard] = ['pin-worktree', 'checkpoint', 'guard'].map((hook) => `${hook} --agent codex`);
  expect(commandsIn(hooks)).toEqual({
    SessionStart: [pin, checkpoint],
    UserPromptSubmit: [pin, checkpoint],
    Stop: [pin, checkpoint],
    SessionEnd: [pin],
    PreToolUse: [checkpoint, guard],
    PostToolUse: [checkpoint],
  });
  expect(exists(settings)).toBe(false);
  const first = read(hooks);
  expect(ok('install').stderr).toBe('');
  expect(read(hooks)).toBe(first);
  ok('uninstall', '--codex');
  expect([exists(hooks), exists(settings)]).toEqual([false, true]);
});

test.skipIf(onWindows)(
  'a registration without the launcher still runs, is upgraded in place, and is then undone byte for byte',
  () => {
    const original = `${JSON.stringify(OTHER_HOOKS, null, '\t')}\r\n`;
    const { box, ok, settings } = installer(original);
    const libexec = `${box.home}/.local/share/treekeep/libexec`;
    const direct = (hook) => `NODE_OPTIONS= exec ${process.execPath} ${libexec}/${hook}`;
    const registering = (...commands) => [{ hooks: commands.map((command) => ({ type: 'command', command })) }];
    const PreToolUse = [...OTHER_HOOKS.hooks.PreToolUse, ...registering(direct('guard.cjs'))];
    const Stop = registering('notify', direct('pin-worktree.cjs'));
    const earlier = JSON.stringify({ ...OTHER_HOOKS, hooks: { PreToolUse, Stop } });
    const key = `.local/state/treekeep/installed/${keyOf(settings)}`;
    const written = createHash('sha256').update(earlier).digest('hex');
    write(box.home, {
      '.claude/settings.json': earlier,
      [`${key}.json`]: { version: 1, agent: 'claude', file: settings, written, created: false },
      [`${key}.backup`]: original,
      '.codex/hooks.json': { hooks: { Stop: registering(direct('pin-worktree.cjs --agent codex')) } },
      crontab: `5 4 * * * PATH=/usr/bin ${process.execPath} ${libexec}/prune.cjs --all --quiet # treekeep\n`,
    });
    expect(ok('install').stderr).toContain('Codex skips hooks until you trust them');
    expect(commandsIn(settings).Stop).toEqual(['notify', 'pin-worktree', 'remove --defer', 'checkpoint']);
    expect(commandsIn(settings).PreToolUse).toContain('guard');
    expect(commandsIn(`${box.home}/.codex/hooks.json`).Stop).toEqual([
      'pin-worktree --agent codex',
      'checkpoint --agent codex',
    ]);
    expect(read(box.home, 'crontab')).toMatch(/^5 4 \* \* \* \S+ \S+\/launch prune --all --quiet # treekeep\n$/);
    // A session that is running has the old commands.
    const top = `${box.root}/by-hand`;
    box.git(box.repo(), 'worktree', 'add', '-q', top);
    box.exec('sh', ['-c', direct('pin-worktree.cjs')], { input: { cwd: top } });
    expect(lockOn(box, top)).toContain('session pin');
    ok('uninstall');
    expect(read(settings)).toBe(original);
  },
);

test.skipIf(onWindows)(
  "a hook survives Node's variables in any home folder, and the user's commands still see them",
  () => {
    const { box, ok, settings } = installer(undefined, { homeName: `it's "my" $home 100%` });
    const cwd = box.repo();
    box.configure({ setup: ['echo "$NODE_OPTIONS|$NODE_EXTRA_CA_CERTS|$TREEKEEP_SAVED_NODE_OPTIONS" > seen'] });
    ok('install');
    const { command } = JSON.parse(read(settings)).hooks.WorktreeCreate[0].hooks[0];
    fs.symlinkSync(path.join(gitBin, 'git'), path.join(box.bin, 'git'));
    const env = { NODE_OPTIONS: '--require missing', NODE_EXTRA_CA_CERTS: '/a b.pem', PATH: box.bin };
    const out = box.exec('/bin/sh', ['-c', command], { env, input: { cwd, name: 'demo' } });
    expect(read(out.stdout.trim(), 'seen')).toBe('--require missing|/a b.pem|\n');
    // Node would warn of this file if it had tried to load it.
    expect(out.stderr).not.toMatch(/extra certs/);
    expect(box.exec(`${box.home}/.local/share/treekeep/bin/treekeep`, ['uninstall'], { env }).code).toBe(0);
    expect(exists(settings)).toBe(false);
  },
);

test('uninstall lifts automatic pins with the hook that sets them, and leaves manual pins and the trash', () => {
  const { box, ok } = installer();
  const repo = box.repo();
  const locks = () => box.git(repo, 'worktree', 'list', '--porcelain').match(/^locked/gm).length;
  ok('install', '--guard');
  for (const name of ['automatic', 'manual', 'trashed']) ok('-C', repo, 'create', name);
  ok('-C', repo, 'pin', 'manual');
  ok('-C', repo, 'remove', 'trashed');
  ok('uninstall', '--guard');
  expect(locks()).toBe(2);
  ok('uninstall');
  expect(locks()).toBe(1);
  expect(ok('-C', repo, 'trash').stdout).toContain('trashed');
});

test('uninstall leaves the pins while the plugin goes on setting them', () => {
  const { box, ok } = installer({ enabledPlugins: { 'treekeep@treekeep': true } });
  const repo = box.repo();
  ok('install');
  ok('-C', repo, 'create', 'demo');
  ok('uninstall');
  expect(box.git(repo, 'worktree', 'list', '--porcelain')).toContain('locked treekeep');
});

test('Pi gets the extension, unless it already has the package', () => {
  const { box, ok } = installer();
  const extension = path.join(box.home, '.pi/agent/extensions/treekeep.js');
  ok('install', '--only', 'pi');
  expect([read(extension), exists(box.home, '.claude')]).toEqual([read(box.program('create'), '../pi.js'), false]);
  ok('uninstall', '--pi');
  write(box.home, { '.pi/agent/settings.json': { packages: ['npm:treekeep'] } });
  expect(ok('install', '--pi').stderr).toContain('already loads treekeep');
  expect(exists(extension)).toBe(false);
});
