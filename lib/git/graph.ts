// One reading of history answers "how far ahead and behind" for any number of branches.
import { fields, lines } from '../system/text';
import { type GitLocation, gitLine, gitOnEach } from './run';

export interface Commit {
  oid: string;
  tree: string;
  /** Parents that every tip shares may be left out. */
  parents: Commit[];
  isMerge: boolean;
  /** Children come before their parents. */
  order: number;
}

export type Graph = Map<string, Commit>;

/** Parses rows of `OID TREE PARENT...` in topological order. */
export function parseGraph(output: string): Graph {
  const rows = lines(output).map((line) => line.trim().split(' '));
  const graph: Graph = new Map();
  for (let order = rows.length - 1; order >= 0; order--) {
    const [oid = '', tree = '', ...parents] = rows[order] ?? [];
    const known = parents.flatMap((parent) => graph.get(parent) ?? []);
    graph.set(oid, { oid, tree, parents: known, isMerge: parents.length > 1, order });
  }
  return graph;
}

/** History from `tips` down to the newest commit that they all share. */
export async function readGraph(location: GitLocation, tips: string[]): Promise<Graph> {
  if (tips.length === 0) return new Map();
  const shared = await gitLine(location, ['merge-base', '--octopus', ...tips]);
  const args = ['rev-list', '--topo-order', '--no-commit-header', '--format=%H %T %P', '--stdin'];
  return parseGraph(await gitOnEach(location, args, shared ? [...tips, `^${shared}^@`] : tips));
}

/** What `tips` reach without entering `stop`. */
function reach(tips: Iterable<Commit>, stop?: Set<Commit>): Set<Commit> {
  const seen = new Set([...tips].filter((tip) => !stop?.has(tip)));
  for (const commit of seen) for (const parent of commit.parents) if (!stop?.has(parent)) seen.add(parent);
  return seen;
}

export interface Fork {
  /** The commits that only the tip has, newest first. */
  own: Commit[];
  /** The newest shared commit; none for unrelated histories. */
  base?: Commit;
  /** The commits that only the target has, newest first. */
  missing: Commit[];
}

const byOrder = (a: Commit, b: Commit) => a.order - b.order;

/** Returns a function that compares a tip with `target`. Tips that fork at one place share the work. */
export function forksFrom(target: Commit): (tip: Commit) => Fork {
  const inTarget = reach([target]);
  const history = [...inTarget].sort(byOrder);
  const missingBy = new Map<string, Commit[]>();
  return (tip) => {
    const own = [...reach([tip], inTarget)].sort(byOrder);
    const joins = [tip, ...own.flatMap((commit) => commit.parents)].filter((c) => inTarget.has(c)).sort(byOrder);
    const key = joins.map((commit) => commit.order).join();
    let missing = missingBy.get(key);
    if (!missing) {
      const shared = reach(joins);
      missing = history.filter((commit) => !shared.has(commit));
      missingBy.set(key, missing);
    }
    return { own, base: joins[0], missing };
  };
}

/** The messages of the commits that `revisions` choose, newest first. */
export async function readMessages(location: GitLocation, flags: string[], revisions: string[]) {
  const args = ['rev-list', '--no-commit-header', '--format=%H%x00%ct%x00%s%x00%B%x00', ...flags, '--stdin'];
  const records = fields(await gitOnEach(location, args, revisions), '\0\n').map((record) => record.split('\0'));
  return records.map(([oid = '', at, subject = '', message = '']) => ({ oid, at: Number(at), subject, message }));
}
