import path from 'node:path';
import { expect, test } from 'vitest';
import { read, sandbox, write } from '../support/sandbox';
import { fileTree } from './fixtures';
import { compare } from './measure';
import { program, report } from './report';

const FILES = 30_000;

test('create with a large included folder', () => {
  const box = sandbox();
  // No cache, so that each copy has to be on record. Without its first slash, the pattern takes the baseline's copies too.
  const repo = box.repo('repo', { files: { '.gitignore': 'data/\n', '.worktreeinclude': '/data/\n' } });
  const files = fileTree(FILES, 'data');
  write(repo, files);
  const [last, content] = Object.entries(files).at(-1);
  let serial = 0;
  const side = (commandFor) => () => {
    const name = `new-${++serial}`;
    const at = path.join(repo, '.claude/worktrees', name);
    const check = () =>
      expect([read(at, last), box.sh(at, 'find . -name "file-*" | wc -l')]).toEqual([content, `${FILES}`]);
    const command = commandFor(name, at);
    box.exec('sync', ['-f', box.root], { timeout: 600e3 });
    return { command, cwd: repo, check };
  };
  const ours = side((name) => [program('treekeep'), 'create', name]);
  const baseline = side((_, at) => {
    box.sh(repo, 'mkdir -p "$1"', [at]);
    return ['cp', '-a', 'data', at];
  });
  const work = `create, with an included folder of ${FILES} files`;
  report(work, '`cp -a`', 1.3, compare(box, { ours, baseline, rounds: 5 }));
  // The sandbox's own clearing takes minutes for so many files.
  box.exec('rm', ['-rf', repo], { timeout: 600e3 });
});
