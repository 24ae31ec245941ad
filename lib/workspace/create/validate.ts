// A new workspace's name: how it is read, checked, or made up.
import { isValidBranchName } from '../../git/refs';
import { Refusal } from '../../system/errors';
import { isFileName } from '../../system/paths';
import { flat } from '../core/model';
import type { CreateOptions } from './options';
import { pullRequestName } from './pull-request';

const LONGEST_BYTES = 128;
const WORDS = [
  'amber brisk calm dusky early fair glad hardy keen lush mild nimble quiet rosy sunny tall vivid warm wild young',
  'budding bending climbing drifting fruiting greening growing leafing reaching rooting rustling seeding shading swaying',
  'alder ash aspen beech birch cedar elm fir hazel holly larch linden maple oak olive pine rowan spruce willow yew',
].map((words) => words.split(' '));

const inventName = (): string => WORDS.map((words) => words[Math.floor(Math.random() * words.length)]).join('-');

/** For what a person gave: a name, a pull request, or nothing. */
export function nameAsTyped(typed?: string): Pick<CreateOptions, 'name' | 'onlyNew' | 'typedPullRequest'> {
  if (typed === undefined) return { name: inventName(), onlyNew: true };
  const name = pullRequestName(typed);
  return name ? { name, typedPullRequest: typed } : { name: typed };
}

export function checkName(name: string, branchPrefix: string): void {
  const refuse = (fault: string) => {
    throw new Refusal(`the name ${JSON.stringify(name)} ${fault}`, 'Use letters, digits, ".", "_", "-" and "/".');
  };
  if (name.startsWith('-')) refuse('looks like a flag');
  if (Buffer.byteLength(name) > LONGEST_BYTES) refuse(`is longer than ${LONGEST_BYTES} bytes`);
  // This also rules out `..` and a slash at the start, which would lead out of the folder of worktrees.
  if (!isValidBranchName(name) || !isValidBranchName(branchPrefix + flat(name))) refuse('is not a valid branch name');
  if (!isFileName(flat(name))) refuse('cannot be a folder on this system');
}
