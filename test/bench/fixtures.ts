import path from 'node:path';

const FILES_PER_FOLDER = 20;

/** `count` files of 2 KB, twenty to a folder. */
export function fileTree(count, top) {
  const entries = Array.from({ length: count }, (_, n) => {
    const folder = Math.floor(n / FILES_PER_FOLDER);
    return [`${top}/${Math.floor(folder / 30)}/${folder}/file-${n}.txt`, `${top} ${n}\n`.padEnd(2048, 'text ')];
  });
  return Object.fromEntries(entries);
}

/** A packed repository that has `files` files, and `commits` small commits on top. */
export function largeRepo(box, { files, commits = 0 }) {
  const repo = box.repo();
  const put = ([name, text]) => `M 644 inline ${name}\ndata ${text.length}\n${text}\n`;
  const commit = (changes, from = '') =>
    `commit refs/heads/main\ncommitter Test <test@example.invalid> now\ndata 1\nx\n${from}${changes.map(put).join('')}`;
  const input = [
    commit(Object.entries(fileTree(files, 'src')), 'from refs/heads/main^0\n'),
    ...Array.from({ length: commits }, (_, n) => commit([['README.md', `version ${n}`]])),
  ].join('');
  box.exec('git', ['fast-import', '--quiet', '--date-format=now'], { cwd: repo, input });
  box.git(repo, 'reset', '-q', '--hard');
  return repo;
}

/** Worktrees as a busy repository has them: all behind main, most with a commit, some merged, some with an edit. */
export function manyWorktrees(box, treekeep, repo, count) {
  const paths = Array.from({ length: count }, (_, n) => {
    const at = box.exec(treekeep, ['create', `task-${n}`, '--base', `main~${n + 1}`], { cwd: repo }).stdout.trim();
    if (n % 4 > 0) box.commit(at, { [`task-${n}.txt`]: 'work' });
    if (n % 4 === 1) box.sh(at, `echo more >> task-${n}.txt`);
    return at;
  });
  for (const at of paths.filter((_, n) => n % 4 === 2)) {
    box.git(repo, 'merge', '-q', '--no-edit', `worktree-${path.basename(at)}`);
  }
  return paths;
}
