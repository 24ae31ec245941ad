// A repository in a sandbox, with the steps that the tests of removing and restoring share.
import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { read, sandbox, succeeded, write } from './sandbox';

const numbered = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join('');

/** Shell functions for the scripts in tables: `save FILE [TEXT]` commits a new line, `change N TEXT` a changed one. */
const FUNCTIONS = `save() { echo "\${2:-$1}" >> "$1"; git add -- "$1"; git commit -qm "save $*"; }
change() { sed "$1s/.*/$2/" long.txt > long.new; mv long.new long.txt; git commit -qam "change $*"; }
main() { (cd "$MAIN"; "$@"); }
squash() { main git merge -q --squash "$(git rev-parse HEAD)"; main git commit -qm squash; }
library() { git init -q "$ROOT/lib"; (cd "$ROOT/lib"; save code); git submodule -q add "$ROOT/lib" sub; git commit -qm sub; }
`;

/** A command that makes `file` so many MiB long. Not every system has `truncate`. */
export const grow = (file, mebibytes) => `dd if=/dev/null of=${file} bs=1048576 seek=${mebibytes} 2>/dev/null`;

/** Everything under `dir` by path: kind, mode, content and, unless `times` is false, the time of its last change. */
export function filesOf(dir, { times = true } = {}, name = '.', into = {}) {
  const file = Buffer.concat([Buffer.from(`${dir}/`), Buffer.from(name, 'latin1')]);
  const stat = fs.lstatSync(file);
  // A `.git` file is a pointer, and follows the admin dir.
  if (stat.isFile() && path.basename(name) === '.git') return into;
  const content = stat.isSymbolicLink() ? fs.readlinkSync(file) : stat.isFile() ? fs.readFileSync(file, 'latin1') : '';
  // Even a command that refuses takes a mutex, and lets it go.
  const timed = times && !name.endsWith('/treekeep/mutexes');
  into[name] = `${stat.mode.toString(8)} ${timed ? Math.floor(stat.mtimeMs / 1000) : ''} ${content}`;
  if (stat.isDirectory())
    for (const one of fs.readdirSync(file, 'latin1')) filesOf(dir, { times }, `${name}/${one}`, into);
  return into;
}

/** `make` returns the folder to run commands in, for a layout other than the usual one. */
export function project({ init = [], make = undefined, settings = {} } = {}) {
  const box = sandbox();
  const files = { 'long.txt': numbered(40), 'src/a.txt': 'a\n', 'docs/b.txt': 'b\n' };
  const first = box.repo('repo', { files, init });
  const sh = (cwd, script) => box.sh(cwd, `ROOT='${box.root}' MAIN='${first}'\n${FUNCTIONS}${script}`);
  box.configure({ trashDays: 0, ...settings });
  const self = {
    box,
    sh,
    repo: make?.({ box, sh, repo: first }) ?? first,
    /** Runs a command that must succeed, and returns its report. */
    tk: (...args) => succeeded(box.treekeep(self.repo, ...args, '--json')).json(),
    create(name = 'task', script = '') {
      const dir = self.tk('create', name).path;
      if (script) sh(dir, script);
      return dir;
    },
    /** As Claude Code makes a worktree without our hook. */
    native(name, script = '') {
      const dir = path.join(self.repo, '.claude/worktrees', name);
      const mark = 'git rev-parse HEAD > "$(git rev-parse --git-dir)/CLAUDE_BASE"';
      sh(self.repo, `git worktree add -q -b 'worktree-${name}' '${dir}'; cd '${dir}'; ${mark}\n${script}`);
      return dir;
    },
    rows: () => Object.fromEntries(self.tk('list').workspaces.map((row) => [row.name, row])),
    prune: (...args) => self.tk('prune', '--older-than', '0', ...args),
    refs: (prefix) => box.git(self.repo, 'for-each-ref', '--format=%(refname)', prefix).split('\n').filter(Boolean),
    /** Where the files of a trash entry lie. */
    trashed: (id) =>
      path.resolve(self.repo, box.git(self.repo, 'rev-parse', '--git-common-dir'), `treekeep/trash/${id}/0/tree`),
    /** Deletes every object that no ref holds. */
    collect: () => sh(self.repo, 'git reflog expire --expire=now --all; git gc -q --prune=now'),
    /** All that a restore must bring back. */
    stateOf(dir) {
      const asks = [
        'status --porcelain=v2 --branch --ignored',
        'ls-files -s -v --resolve-undo',
        'log -g --format="%H %gs" HEAD',
        'for-each-ref refs/worktree refs/bisect',
        'diff --cached',
        'submodule status --recursive',
      ];
      const script = [...asks, 'status'].map((ask) => `git --no-optional-locks ${ask} 2>&1 || true`).join('\n');
      return { git: sh(dir, script), files: filesOf(dir) };
    },
    /** Removes, expires the trash, collects and restores. Returns what the expiry did. */
    roundTrip(dir) {
      // With old times on the folders, one that is written to shows.
      sh(dir, 'find . -type d -exec touch -t 202001010000 {} +');
      const before = self.stateOf(dir);
      const { id } = self.tk('remove', dir);
      expect(fs.existsSync(dir)).toBe(false);
      self.collect();
      const [expiry] = self.tk('prune', '--dry-run').expired;
      expect(self.tk('restore', id).path).toBe(dir);
      expect(self.stateOf(dir)).toEqual(before);
      sh(dir, 'git fsck --no-dangling');
      expect(self.refs('refs/treekeep/trash')).toEqual([]);
      return expiry;
    },
  };
  return self;
}

export const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();

export function amendRecord(file, fields) {
  write(path.dirname(file), { [path.basename(file)]: { ...JSON.parse(read(file)), ...fields } });
}

/** Whether the git under test has reftable and relative paths. */
export const isNewGit = (box) => Number(/\d+\.(\d+)/.exec(box.git(box.root, '--version'))[1]) >= 48;
