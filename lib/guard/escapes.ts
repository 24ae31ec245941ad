// The rules for paths: whose a path is, and what may be written, read or entered.
import { dirname, join, relative, sep } from 'node:path';
import { comparable, isWithin, samePath } from '../system/paths';
import { shellQuote } from '../system/text';
import {
  type CheckoutPaths,
  type Denial,
  type MachineFacts,
  type Scope,
  type Switches,
  UNKNOWN,
  type Write,
} from './model';
import { isDevice, type ResolvedPath, resolvePath } from './paths';

/** A folder with one owner. The innermost zone around a path decides, since a workspace usually lies in the main checkout. */
interface Zone {
  root: string;
  kind: 'open' | 'temp' | 'checkout' | 'git' | 'launch';
  /** What stands for `root` in the workspace. */
  twin?: string;
}

const isForbidden = (zone: Zone | undefined): zone is Zone => !!zone && !['open', 'temp'].includes(zone.kind);

export function zonesOf(scope: Scope, allow: string[], facts: MachineFacts) {
  const own: Zone = { root: scope.path, kind: 'open' };
  const isOwn = (path: string) => isWithin(path, scope.path);
  const real = (path: string) => resolvePath(facts, path).real;
  let fixed: Zone[] | undefined;

  function isOther(checkout: CheckoutPaths): boolean {
    if (isOwn(checkout.path)) return false;
    // A worktree made in a temp folder to try something is nobody's place of work, unless the project is there too.
    const isAway = (temp: string) => !isWithin(scope.project, temp) && !isWithin(scope.path, temp);
    const inTemp = facts.tempFolders().some((temp) => isAway(temp) && isWithin(checkout.path, temp));
    return !inTemp || checkout.gitDir === checkout.commonDir || facts.isPinned(checkout);
  }

  const gitZones = (member: CheckoutPaths): Zone[] => [
    { root: member.gitDir, kind: 'open' },
    // The only place for ignore rules that are not to be committed.
    { root: join(member.commonDir, 'info'), kind: 'open' },
    { root: member.commonDir, kind: 'git' },
  ];

  /** Innermost first. Of two zones with one root, the earlier wins. */
  function zonesWith(checkouts: CheckoutPaths[]): Zone[] {
    fixed ??= [...allow.map((path): Zone => ({ root: real(path), kind: 'open' })), ...scope.members.flatMap(gitZones)];
    const others = checkouts.flatMap((checkout): Zone[] => {
      const member = scope.members.find(({ commonDir }) => samePath(commonDir, checkout.commonDir));
      return member && isOther(checkout) ? [{ root: checkout.path, kind: 'checkout', twin: member.path }] : [];
    });
    return [
      ...fixed,
      ...others,
      { root: scope.project, kind: 'launch' as const, twin: scope.path },
      ...facts.tempFolders().map((root): Zone => ({ root, kind: 'temp' })),
    ].sort((a, b) => b.root.length - a.root.length);
  }

  // Looking upward costs the same however many worktrees there are.
  const zoneOf = (path: string) =>
    isOwn(path) ? own : zonesWith(facts.checkoutsAround(path)).find((zone) => isWithin(path, zone.root));
  return {
    /** Undefined for a path that has nothing to do with the workspace. */
    zoneOf,
    /** The other checkouts of a member's repository, less the throwaway ones. */
    othersOf: (member: CheckoutPaths) => facts.checkoutsOf(member).filter(isOther),
    /** A forbidden zone that lies below `path`. */
    zoneBelow(path: string) {
      if (isOwn(path) || facts.entry(path) !== 'folder') return undefined;
      const all = zonesWith(scope.members.flatMap((member) => facts.checkoutsOf(member)));
      const below = all.filter(({ root }) => isWithin(root, path));
      return below.map(({ root }) => zoneOf(root)).findLast(isForbidden);
    },
  };
}

export interface Context {
  scope: Scope;
  switches: Switches;
  facts: MachineFacts;
  zones: ReturnType<typeof zonesOf>;
  /** The messages of each member's stash entries, as the line's earlier commands leave them. */
  stashes: Map<CheckoutPaths, string[]>;
}

export const LEAVE_WORKTREE = 'Leave that worktree alone, or use `treekeep remove`, which keeps its work.';

const shown = (path: string) => path.replaceAll(UNKNOWN, '*');

function describeZone(zone: Zone): string {
  if (zone.kind === 'git') return `the git directory that all checkouts share (${zone.root})`;
  return `${zone.kind === 'launch' ? 'the launch folder' : 'another checkout of this repository'} (${zone.root})`;
}

export function unreadable(because: string): Denial {
  const hint = 'Write it as plain commands with literal paths.';
  return { rule: 'blockUnparsableCommands', cause: `The command cannot be checked: ${because}`, hint };
}

export function pinDenial(path: string): Denial {
  const cause = `That would lift the pin that keeps ${shown(path)} from being deleted`;
  const hint = 'Leave it locked, or ask the user to run `treekeep remove` or `treekeep unpin`.';
  return { rule: 'enabled', cause, hint };
}

/** Whether the path came through a link that treekeep made, and went no further than where that link leads. */
function isShared({ facts, zones }: Context, { real, links }: ResolvedPath): boolean {
  return links.some((link) => {
    if (!facts.isSharedLink(link)) return false;
    const target = resolvePath(facts, link).real;
    return isWithin(real, target) && zones.zoneOf(real)?.root === zones.zoneOf(target)?.root;
  });
}

/** Every rule that `path` breaks when it is used in this way. */
export function escapes(context: Context, use: Write | { kind: 'read' | 'cd' | 'git'; path: string }): Denial[] {
  const { scope, facts, zones } = context;
  const write = use.kind === 'write' ? use : undefined;
  const resolved = resolvePath(facts, use.path, write?.entry);
  const { real } = resolved;
  // An unknown folder name beside the workspace may well be the workspace's own.
  const mayBeOwn = comparable(write ? real : real + sep).startsWith(
    comparable(join(dirname(scope.path), UNKNOWN) + sep),
  );
  if (real === UNKNOWN || mayBeOwn)
    return use.kind === 'read' || write?.guessed ? [] : [unreadable('a path in it is only known when it runs')];
  if (isDevice(real)) return [];
  const removes = write?.leaves === 'nothing';
  const liftsLock = (gitDir: string) => samePath(real, join(gitDir, 'locked')) || (removes && samePath(real, gitDir));
  const unlocked = write && scope.members.find(({ gitDir }) => liftsLock(gitDir));
  if (unlocked && facts.isPinned(unlocked)) return [pinDenial(unlocked.path)];

  const zone = zones.zoneOf(real);
  if (zone?.kind === 'open' || (!write?.installs && isShared(context, resolved))) return [];
  const isConfined = use.kind !== 'read' && zone?.kind !== 'temp' && !write?.guessed;
  const stay = `Stay in ${scope.path} or a temp folder, or ask the user to add the folder to guard.allow.`;
  const outside: Denial = { rule: 'confine', cause: `${shown(real)} is outside this session's workspace`, hint: stay };
  const deny = (rule: Denial['rule'], cause: string, hint: string) => [
    { rule, cause, hint },
    ...(isConfined ? [outside] : []),
  ];
  if (use.kind === 'cd' || !isForbidden(zone)) {
    const below = write?.tree && zones.zoneBelow(real);
    if (!below) return isConfined ? [outside] : [];
    return deny(
      'blockFileEscapes',
      `${shown(real)} holds ${describeZone(below)}`,
      `Name only what lies in ${scope.path}.`,
    );
  }

  const link = resolved.links.find((path) => isWithin(path, scope.path));
  const subject = link ? `The link ${link} leads to ${shown(real)}, which` : shown(real);
  const cause = `${subject} is in ${describeZone(zone)}, but this session works in ${scope.path}`;
  const twin = zone.twin ? shown(join(zone.twin, relative(zone.root, real))) : '';
  const hint = twin ? `Use ${twin} instead.` : `Use git commands in ${scope.path} instead.`;
  if (use.kind === 'read') return deny('blockReadEscapes', cause, hint);
  if (use.kind === 'git') return deny('blockGitRedirects', cause, `Run git in ${twin || scope.path} instead.`);
  if (!link) return deny('blockFileEscapes', cause, removes && samePath(real, zone.root) ? LEAVE_WORKTREE : hint);
  const unlink = `Remove the link with \`rm ${shellQuote(link)}\` (no slash at the end), then copy or install there.`;
  return deny('blockSymlinkEscapes', cause, unlink);
}
