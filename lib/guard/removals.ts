// Which folder an effect takes away as a whole.
import { sep } from 'node:path';
import { comparable, samePath } from '../system/paths';
import { type CheckoutPaths, type Effect, type MachineFacts, UNKNOWN } from './model';
import { from, resolvePath } from './paths';

/** The checkout that `git worktree` means by `target`, when it is run in `path`. */
export function worktreeNamed(facts: MachineFacts, path: string, target: string): CheckoutPaths | undefined {
  const at = (place: string) =>
    place.includes(UNKNOWN) ? undefined : facts.checkoutAt(resolvePath(facts, place).real);
  // Git first tries it as the last components of a worktree's path. In a bare repository, `path` is the git dir.
  const commonDir = at(path)?.commonDir ?? resolvePath(facts, path).real;
  const named = facts.checkoutsOf({ commonDir }).filter((it) => comparable(it.path).endsWith(comparable(sep + target)));
  if (named.length === 1) return named[0];
  const checkout = at(from(path, target));
  return checkout && samePath(checkout.path, resolvePath(facts, from(path, target)).real) ? checkout : undefined;
}

/** A real path. `git clean` may spare some of what lies there. */
export function removedPath(effect: Effect, facts: MachineFacts): string | undefined {
  if (effect.kind === 'worktree' && effect.verb === 'remove') {
    const checkout = worktreeNamed(facts, effect.path, effect.target);
    return checkout?.gitDir === checkout?.commonDir ? undefined : checkout?.path;
  }
  const removes = effect.kind === 'clean' || (effect.kind === 'write' && effect.tree && effect.leaves === 'nothing');
  const real = removes ? resolvePath(facts, effect.path, true).real : UNKNOWN;
  return real.includes(UNKNOWN) ? undefined : real;
}
