// A worktree with every kind of uncommitted file, the ways to destroy them, and a way to compare.
import fs from 'node:fs';
import path from 'node:path';
import { has } from './capabilities';
import { sandbox, succeeded } from './sandbox';

export const PROJECT = {
  '.gitignore': '.env\nnode_modules/\n*.db\nsecrets/\n',
  '.gitattributes': '*.bat text eol=crlf\n',
  'src/a.ts': 'a\n',
  'src/b.ts': 'b\n',
  'src/clean.ts': 'clean\n',
  'run.bat': 'echo\n',
  'tool.sh': 'true\n',
};

const ODD_NAME = has('oddNames') ? 'a "b" c.md' : 'a b c.md';
const RAW_NAME = has('rawNames') ? `"$(printf 'caf\\351')"` : 'cafe';

export const WORK = `echo edited >> src/a.ts; echo staged >> src/b.ts; git add src/b.ts; printf 'one\\r\\ntwo\\n' > run.bat
  chmod +x tool.sh; mkdir -p notes/deep; echo idea > 'notes/deep/${ODD_NAME}'; : > notes/__init__.py
  echo new > added.ts; git add added.ts; echo TOKEN=1 > .env; chmod 600 .env; printf '\\0\\377\\r' > dev.db
  mkdir -m 700 secrets; echo key > secrets/id; ln -s src/a.ts link; echo latin > ${RAW_NAME}
  echo proto > __proto__; mkdir -p node_modules/pkg; echo cache > node_modules/pkg/index.js`;

/** Every file, link and folder with its mode and bytes, but for git's own and the cache. */
export function treeOf(dir) {
  const found = {};
  const visit = (file, name) => {
    const stat = fs.lstatSync(file);
    const content = stat.isSymbolicLink() ? fs.readlinkSync(file) : stat.isFile() && fs.readFileSync(file, 'latin1');
    found[name] = [stat.mode.toString(8), content];
    for (const child of stat.isDirectory() ? fs.readdirSync(file, 'buffer') : []) {
      if (!['.git', 'node_modules'].includes(String(child)))
        visit(Buffer.concat([file, Buffer.from('/'), child]), `${name}/${child.toString('latin1')}`);
    }
  };
  visit(Buffer.from(dir), '.');
  return found;
}

export const storeOf = (box) => path.join(box.home, '.local/state/treekeep/checkpoints');

export function historiesIn(box) {
  const foldersIn = (dir) =>
    fs.readdirSync(dir, { withFileTypes: true }).flatMap((one) => (one.isDirectory() ? path.join(dir, one.name) : []));
  return fs.existsSync(storeOf(box)) ? foldersIn(storeOf(box)).flatMap(foldersIn) : [];
}

/** A repository with the workspace `task`. */
export function undoable({ files = PROJECT, init = [], settings } = {}) {
  const box = sandbox();
  if (settings) box.configure(settings);
  const repo = box.repo('repo', { files, init });
  const top = succeeded(box.treekeep(repo, 'create', 'task')).stdout.trim();
  const tk = (...args) => succeeded(box.treekeep(repo, ...args.toSpliced(1, 0, '--json'))).json();
  return {
    box,
    repo,
    top,
    tk,
    /** The folders of the project's histories. */
    histories: () => historiesIn(box),
    sh: (script) => box.sh(top, script),
    /** Runs the script in the worktree, and takes a checkpoint. */
    checkpointAfter(script) {
      box.sh(top, script);
      return tk('checkpoint', 'task');
    },
    gc: () => box.sh(repo, 'git gc -q --prune=now'),
  };
}
