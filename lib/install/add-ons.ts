// The skill and extensions: files that are wholly ours, in an agent's folder.
import { dirname } from 'node:path';
import type { Adapter, AddOn } from '../agents/adapter';
import { ADAPTERS } from '../agents/registry';
import { removeFile, removeIfEmpty } from '../system/erase';
import { readText } from '../system/files';
import { upward } from '../system/paths';
import { commandLine } from './programs';
import { type InstallPlan, writeFile } from './steps';

/** `feature` is the name that `--only` takes. */
export const ADD_ONS = ADAPTERS.flatMap((adapter) => [
  ...(adapter.skill ? [{ feature: 'skill', adapter, addOn: adapter.skill }] : []),
  ...(adapter.extension ? [{ feature: adapter.name, adapter, addOn: adapter.extension }] : []),
]);

/** The user may have a file of their own under that name. */
export const hasAddOn = (addOn: AddOn): boolean => readText(addOn.file())?.includes('treekeep') ?? false;

const hasGuard = ({ file, guardLine }: AddOn): boolean => !!guardLine && !!readText(file())?.endsWith(guardLine);

/** As it should be now. It keeps the guard that it has. */
export const textOfAddOn = (addOn: AddOn, addsGuard = false): string =>
  addOn.text(commandLine()) + (addsGuard || hasGuard(addOn) ? (addOn.guardLine ?? '') : '');

export function addAddOn(
  plan: InstallPlan,
  { name, title, extension }: Adapter,
  addOn: AddOn,
  addsGuard: boolean,
): void {
  const file = addOn.file();
  const [found, wanted] = [readText(file), textOfAddOn(addOn, addsGuard)];
  // An agent does not start when two extensions register the same tool.
  if (addOn === extension && extension.isPackage?.()) {
    plan.warnings.push(
      `${title} already loads treekeep as a package, so ${addOn.title} was left out. See \`${name} list\`.`,
    );
  } else if (found && !hasAddOn(addOn)) {
    plan.warnings.push(`${file} is not ours, so ${addOn.title} was left out. Move it away and install again.`);
  } else if (found !== wanted) {
    plan.steps.push({ summary: `Write ${addOn.title} to ${file}`, apply: () => writeFile(file, wanted) });
  }
}

export function removeGuard(plan: InstallPlan, addOn: AddOn): void {
  const file = addOn.file();
  const apply = () => writeFile(file, addOn.text(commandLine()));
  if (hasGuard(addOn)) plan.steps.push({ summary: `Take guard out of ${file}`, apply });
}

export function removeAddOn(plan: InstallPlan, addOn: AddOn): void {
  const file = addOn.file();
  const apply = () => {
    // The user may have linked any of these folders, and the file was written through that link.
    removeFile(dirname(file), file);
    for (const folder of [...upward(dirname(file))].slice(0, addOn.ownFolders)) removeIfEmpty(dirname(folder), folder);
  };
  if (hasAddOn(addOn)) plan.steps.push({ summary: `Delete ${file}`, apply });
}
