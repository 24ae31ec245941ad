/** Every program: `hooks/NAME.ts` becomes `dist/NAME.cjs` and `dist/bin/NAME`. */
export const ENTRIES = ['pin-worktree', 'approve-enter', 'create', 'remove', 'prune', 'guard', 'treekeep'] as const;
