import { isValidBranchName } from '../../git/refs';
import { Refusal } from '../../system/errors';
import { isFileName } from '../../system/paths';
import { flat } from '../core/model';

const LONGEST_BYTES = 128;
const WORDS = [
  'amber brisk calm dusky early fair glad hardy keen lush mild nimble quiet rosy sunny tall vivid warm wild young',
  'budding bending climbing drifting fruiting greening growing leafing reaching rooting rustling seeding shading swaying',
  'alder ash aspen beech birch cedar elm fir hazel holly larch linden maple oak olive pine rowan spruce willow yew',
].map((words) => words.split(' '));

export const inventName = (): string => WORDS.map((words) => words[Math.floor(Math.random() * words.length)]).join('-');

export function checkName(name: string, branchPrefix: string): void {
  const refuse = (fault: string) => {
    throw new Refusal(`the name ${JSON.stringify(name)} ${fault}`, 'Use letters, digits, ".", "_", "-" and "/".');
  };
  if (name.startsWith('-')) refuse('looks like a flag');
  if (name.startsWith('/') || name.split(/[/\\]/).includes('..')) refuse('leads out of the worktree folder');
  if (!isFileName(flat(name))) refuse('cannot be a folder on this system');
  if (Buffer.byteLength(name) > LONGEST_BYTES) refuse(`is longer than ${LONGEST_BYTES} bytes`);
  if (!isValidBranchName(name) || !isValidBranchName(branchPrefix + flat(name))) refuse('is no valid branch name');
}
