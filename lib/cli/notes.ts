// What people are told of a workspace's state: what keeps it from prune, and the command that resolves that.
import { shellQuote } from '../system/text';
import { describeProcesses } from '../workspace/hold/idle';
import type { WorkspaceRow } from '../workspace/list';

export const stateWord = ({ finished, unfinished }: WorkspaceRow): string => (finished ? 'finished' : unfinished.state);

function remedyOf({ unfinished: { state, remedy }, missing }: WorkspaceRow, handle: string): string | undefined {
  if (state === 'unlanded') return `push it, or: treekeep merge ${handle}`;
  if (state === 'holds-work')
    return `${missing ? 'to keep it in the trash' : `${remedy}, or`}: treekeep remove ${handle}`;
  // What is unknown has its remedy among the reasons.
  return undefined;
}

/** `typed` is what a command takes for this workspace. */
export function keepNotes(row: WorkspaceRow, typed: string): string[] {
  const { managed, holders, members, unfinished } = row;
  const processes = row.processes.filter(({ pid }) => !holders.some((holder) => holder.pid === pid));
  const handle = shellQuote(typed);
  const hasLock = (kind: string) => members.some(({ lock }) => lock?.kind === kind);
  const notes = [
    ...unfinished.reasons,
    remedyOf(row, handle),
    !managed && `not managed: treekeep adopt ${handle}`,
    hasLock('manual') && `pinned manually: treekeep unpin ${handle}`,
    hasLock('foreign') && `foreign lock: treekeep unpin ${handle} --force`,
    hasLock('client') && 'locked by Claude Code',
    processes.length > 0 &&
      `in use by ${describeProcesses(processes)}: end it, or have it leave${row.finished ? `, or: treekeep remove --stop ${handle}` : ''}`,
  ];
  return notes.filter((note) => typeof note === 'string');
}
