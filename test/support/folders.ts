import path from 'node:path';
import { sandbox, succeeded } from './sandbox';

export const LAYOUTS = [
  ['a plain folder', { parent: false }],
  ['a parent repository', { parent: true }],
];

/**
 * The folder `top` with a repository for each of `names`; with `parent`, it is one itself. `places` are those of the
 * members, outer first. The workspace is called `task`, and lies at `space`.
 */
export function folder({ parent = false, names = ['api', 'web'] } = {}) {
  const box = sandbox();
  const top = parent ? box.repo('top') : path.join(box.root, 'top');
  for (const name of names) box.repo(`top/${name}`);
  const space = path.join(top, '.claude/worktrees/task');
  const places = [...(parent ? [''] : []), ...names];
  const tk = (...args) => box.treekeep(top, ...args);
  const ok = (...args) => succeeded(tk(...args));
  return {
    box,
    top,
    space,
    places,
    tk,
    ok,
    /** A member's main checkout, and its worktree. */
    main: (place) => path.join(top, place),
    work: (place) => path.join(space, place),
    row: () => ok('list', '--json').json().workspaces[0],
    /** Runs git in every main checkout. */
    inEach: (...args) => places.map((place) => box.git(path.join(top, place), ...args)),
    /** The same value for every member. */
    each: (value) => places.map(() => value),
    commitInEach: () => places.map((place) => box.commit(path.join(space, place), { 'new.txt': `in ${place}\n` })),
  };
}
