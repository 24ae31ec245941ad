import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { freshClone } from '../support/checkout';
import { exists, read, sandbox, succeeded, write } from '../support/sandbox';

const setting = (name) => execFileSync('npm', ['config', 'get', name], { encoding: 'utf8' }).trim();

/** A fresh clone, and an npm that knows this machine's registry, certificates and cache but nothing else of it. */
function newUser() {
  const box = sandbox();
  for (const name of ['registry', 'cafile', 'cache']) box.env[`npm_config_${name}`] = setting(name);
  box.env.npm_config_prefer_offline = 'true';
  const succeed = (command, args, options) => succeeded(box.exec(command, args, { timeout: 500e3, ...options })).stdout;
  return { box, clone: freshClone(box), succeed };
}

test('npm run setup compiles, installs with the flags given, and plays the cycle', () => {
  const { box, clone, succeed } = newUser();
  const shown = succeed('npm', ['run', 'setup', '--', '--guard', '--schedule'], { cwd: clone });
  expect(shown).toMatch(/denied a write[\s\S]*brought both files back[\s\S]*All is well/);
  expect(read(box.home, '.claude/settings.json')).toContain('/libexec/launch guard ');
  expect(read(box.home, 'crontab')).toContain('/libexec/launch prune --all --quiet');
  // The bundles were built again, in another folder, to the same bytes.
  expect(box.git(clone, 'status', '--porcelain')).toBe('');
});

test('on a Node that cannot be a base, compile says so and set-up goes on with the bundles', () => {
  const { box, clone, succeed } = newUser();
  const options = { cwd: clone, env: { PATH: `${path.resolve('.cache/node24/bin')}:${box.env.PATH}` } };
  expect(succeed('npm', ['run', 'setup'], options)).toMatch(/cannot be the base[\s\S]*All is well/);
  expect(read(box.home, '.local/share/treekeep/libexec/launch')).toContain('.cjs');
  expect(box.exec('npm', ['run', 'compile'], options)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('cannot be the base'),
  });
});

test('npm test installs its own packages, and compile sees through a false success of pkg', () => {
  const { box, clone, succeed } = newUser();
  expect(succeed('npm', ['test', '--', 'layers'], { cwd: clone, env: { NO_COLOR: '1' } })).toMatch(
    /Test Files +1 passed/,
  );
  write(clone, { 'node_modules/.bin/postject': '#!/bin/sh\n' });
  const out = box.exec('npm', ['run', 'compile'], { cwd: clone });
  expect([out.code, out.stderr]).toEqual([1, expect.stringContaining('the result does not run')]);
  expect(fs.readdirSync(path.join(clone, 'dist/bin'))).toEqual([]);
});

test.each(['a tarball', 'a git URL'])('installed from %s, the hooks outlive the package', (source) => {
  const { box, clone, succeed } = newUser();
  const prefix = path.join(box.root, 'prefix');
  const from =
    source === 'a git URL' ? `git+${pathToFileURL(clone)}` : `./${succeed('npm', ['pack', '-s', clone]).trim()}`;
  succeed('npm', ['install', '-g', '--prefix', prefix, from]);
  fs.rmSync(clone, { recursive: true });
  succeed(path.join(prefix, 'bin/treekeep'), ['install', '--pi']);
  expect(succeed(path.join(prefix, 'bin/treekeep'), ['doctor'])).toContain('All is well');
  succeed('npm', ['uninstall', '-g', '--prefix', prefix, 'treekeep']);
  expect(exists(prefix, 'bin/treekeep')).toBe(false);
  expect(succeed(path.join(box.home, '.local/share/treekeep/bin/treekeep'), ['doctor'])).toContain('All is well');
});
