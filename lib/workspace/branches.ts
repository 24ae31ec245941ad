import { linkedWorktrees } from '../git/admin';
import { readConfig } from '../git/config';
import { type Checkout, isLinked, type Repository } from '../git/discover';
import { HEADS, occupiedBranch } from '../git/head';
import { updateRefs } from '../git/refs';
import { withRegistry } from './intent';

/** The checkout, main or linked, that occupies a branch. */
export async function checkoutOn(
  repository: Repository,
  branch: string,
  except?: Checkout,
): Promise<Checkout | undefined> {
  const main = { ...repository, gitDir: repository.commonDir, repository };
  for (const checkout of [...linkedWorktrees(repository), main]) {
    if (checkout.gitDir === except?.gitDir || (await occupiedBranch(checkout)) !== branch) continue;
    // The HEAD of a bare repository occupies nothing.
    if (isLinked(checkout) || (await readConfig(repository)).get('core.bare') !== 'true') return checkout;
  }
  return undefined;
}

/** Deletes a branch if it still has `tip` and no checkout is on it, and says whether it did. */
export function deleteBranch(repository: Repository, branch: string, tip: string): Promise<boolean> {
  return withRegistry(repository.commonDir, async () => {
    if (await checkoutOn(repository, branch)) return false;
    return updateRefs(repository, [{ ref: HEADS + branch, from: tip }]).then(
      () => true,
      () => false,
    );
  });
}
