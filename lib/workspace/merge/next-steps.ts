// What is left to do with a workspace's commits once its agent has finished.

import { hasCheckout } from '../../git/discover';
import { remoteOf } from '../../git/remotes';
import { mapParallel } from '../../system/lists';
import { plural, shellQuote } from '../../system/text';
import { checkoutOn, readBranches } from '../core/branches';
import type { Member } from '../core/model';
import type { BranchFacts } from '../inspect/commits';
import type { Inspection } from '../inspect/inspect';
import { verdictOnWork } from '../inspect/verdict';
import { targetToMergeInto } from './target';

const line = (...words: string[]) => words.map(shellQuote).join(' ');

/** What a workspace holds besides the commits of its branches. */
export const workOf = ({ members }: Inspection): string[] =>
  verdictOnWork(members.map((facts) => ({ ...facts, branches: [] }))).reasons;

/** The shell lines that merge the branch by hand, and that open a pull request. */
async function commandsFor({ repository }: Member, name: string, target: string): Promise<string[]> {
  const [checkout, remote] = [await checkoutOn(repository, target), await remoteOf(repository)];
  const [top, merge] = [line('cd', repository.path), line('git', 'merge', '--no-ff', name)];
  const commands: string[][] = [];
  if (checkout) commands.push([line('cd', checkout.path), merge]);
  else if (hasCheckout(repository)) commands.push([top, line('git', 'switch', target), merge]);
  const request = line('gh', 'pr', 'create', '--head', name, '--base', target);
  if (remote) commands.push([top, line('git', 'push', '-u', remote, name), request]);
  return commands.map((steps, index) => `  ${index > 0 ? 'or:     ' : 'by hand:'} ${steps.join(' && ')}`);
}

async function linesAbout(member: Member, place: string, { name, ahead, state }: BranchFacts): Promise<string[]> {
  const where = `${place ? `${place}: ` : ''}${name}`;
  if (state === 'integrated') return [`${where} is merged.`];
  const target = targetToMergeInto(member, await readBranches(member.repository));
  const commands = target && target !== name ? await commandsFor(member, name, target) : [];
  const remark = state === 'pushed' ? ', and was pushed' : state === 'gone' ? ', and its upstream is gone' : '';
  return [`${where} is ${plural(ahead, 'commit')} ahead${target ? ` of ${target}` : ''}${remark}.`, ...commands];
}

/** The lines that tell the user what is left to do. `isGone`: the workspace went to the trash after the inspection, and only its branches are left. */
export async function nextStepsOf(inspection: Inspection, isGone: boolean): Promise<string[]> {
  const started = inspection.members.flatMap(({ member, place, branches }) =>
    branches.flatMap((facts) => (member && facts.state !== 'unstarted' ? { member, place, facts } : [])),
  );
  const aboutBranches = await mapParallel(started, ({ member, place, facts }) => linesAbout(member, place, facts));
  if (isGone) return aboutBranches.flat();
  const { name, project } = inspection.workspace;
  const work = workOf(inspection);
  const canMerge = started.some(({ facts }) => facts.state !== 'integrated');
  return [
    ...(started.length > 0 ? aboutBranches.flat() : [`${name} has no commits to merge.`]),
    ...(work.length > 0 ? [`On no branch yet: ${work.join('; ')}`] : []),
    ...(canMerge ? [`To merge it: ${line('treekeep', '-C', project.root, 'merge', name)}`] : []),
  ];
}
