// What a task is about, and whether it would merge.

import { readMessages } from '../../git/graph';
import { conflictsOf } from '../../git/merge';
import { groupBy, mapParallel, remembering, together } from '../../system/lists';
import { historyOf } from '../checkpoint/history';
import { useOf } from '../checkpoint/visits';
import { readBranches } from '../core/branches';
import type { Member, Workspace } from '../core/model';
import type { Inspection, MemberFacts } from '../inspect/inspect';
import { squashedInto } from './squashed';
import { landingOn, targetToMergeInto } from './target';

/** The first line of the first prompt that a session had there. */
export function promptOf(workspace: Workspace): string | undefined {
  const history = historyOf(workspace);
  return history && useOf(history)?.task;
}

/** `subject` and `at` are those of the member's newest commit. `conflicts` is null if git could not tell. */
export type Outlooks = Map<MemberFacts, { subject?: string; at?: number; conflicts: string[] | null }>;

type Started = { facts: MemberFacts; member: Member; tip: string; isOpen: boolean; commonDir: string };

async function conflictsIn(rows: Started[]): Promise<Map<Started, string[] | undefined>> {
  const repository = rows[0]?.member.repository;
  if (!repository) return new Map();
  const all = await readBranches(repository);
  const landingOf = remembering((target?: string) => landingOn(repository, all, target));
  const merges = await mapParallel(rows, async ({ member, tip }) => {
    const target = targetToMergeInto(member, all);
    const ours = (await landingOf(target))?.onto ?? tip;
    return { ours, tip, squashed: (await squashedInto(member, target, ours, tip)).base };
  });
  const found = await conflictsOf(repository, merges);
  return new Map(rows.map((row, index) => [row, found[index]]));
}

/** For the members that have commits, in a fixed number of git calls for each repository. */
export async function outlooksOf(inspections: Inspection[]): Promise<Outlooks> {
  const started = inspections
    .flatMap(({ members }) => members)
    .flatMap((facts): Started | [] => {
      const [member, own] = [facts.member, facts.branches[0]];
      if (!member || !own || own.state === 'unstarted') return [];
      const isOpen = own.state !== 'integrated' && own.behind > 0;
      return { facts, member, tip: own.tip, isOpen, commonDir: member.repository.commonDir };
    });
  const outlooks: Outlooks = new Map();
  await mapParallel([...groupBy(started, ({ commonDir }) => commonDir).values()], async (rows) => {
    const [{ repository }, tips] = [(rows[0] as Started).member, rows.map(({ tip }) => tip)];
    const [commits, conflicts] = await together([
      readMessages(repository, ['--no-walk'], tips).catch(() => []),
      conflictsIn(rows.filter(({ isOpen }) => isOpen)).catch(() => undefined),
    ]);
    for (const row of rows) {
      const { subject, at } = commits.find(({ oid }) => oid === row.tip) ?? {};
      outlooks.set(row.facts, { subject, at, conflicts: row.isOpen ? (conflicts?.get(row) ?? null) : [] });
    }
  });
  return outlooks;
}
