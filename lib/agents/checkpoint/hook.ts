// The checkpoint hook. An event after a tool call is a mark, which the launcher leaves to the background. The event
// before the next call is a barrier, which waits while a mark is outstanding.
import {
  dropMarkers,
  hasMarker,
  isLaunchedIn,
  type Launch,
  type Marker,
  queueOf,
  setMarker,
} from '../../state/launches';
import { readSession } from '../../state/sessions';
import { settingsFiles } from '../../state/settings';
import { orElse } from '../../system/errors';
import { isVacant } from '../../system/files';
import { isObject } from '../../system/json';
import { isWithin } from '../../system/paths';
import { folderStates } from '../../workspace/core/model';
import { projectAt, settingsOrDefaults } from '../../workspace/core/project';
import type { Payload } from '../adapter';
import { type Caller, type Hook, worktreeListsAround } from '../hook';
import { requiredPath, textOf } from '../protocol';
import { currentLines, keepNews, type LossNews, newsDir, takeNews } from './news';
import { isRisky, RISKY_WORDS, saveOn } from './save';

function readCall(payload: Payload, { protocol, launchFolder }: Caller) {
  const { hook_event_name: event, tool_name: tool, tool_input: input, session_id: session } = payload;
  const cwd = requiredPath(payload, 'cwd');
  const actions = typeof tool === 'string' && isObject(input) ? protocol.readToolCall(tool, input, cwd) : [];
  const isolated = typeof session === 'string' && orElse(() => readSession(session))?.workspace;
  const isBefore = event === 'PreToolUse';
  const hasRun = !!tool && !isBefore && actions.some(({ kind }) => kind === 'shell' || kind === 'powershell');
  // Once its worktree is deleted, a session is found only by where it began.
  const folders = [cwd, isolated || [], (hasRun && isRisky(actions) && launchFolder) || []].flat();
  return {
    cwd,
    folders,
    actions,
    isBefore,
    hasRun,
    isTool: !!tool,
    isRisky: isRisky(actions),
    session: textOf(session),
    subagent: textOf(payload.agent_id),
  };
}

function setMarkers(launch: Launch, cwd: string, isNeeded: boolean): void {
  const project = projectAt(cwd);
  const around = project.repository ? worktreeListsAround(cwd) : [folderStates()];
  const lists = settingsOrDefaults(project).settings.checkpoints === 'off' ? [] : around;
  const [queue, news] = [queueOf(launch, 'checkpoint'), newsDir(launch)];
  const idle: Marker = {
    does: 'nothing',
    onlyHere: true,
    unless: [queue, news, ...lists, ...settingsFiles(project.root)],
  };
  // From a main checkout, a session can write into any worktree.
  const isBusy = isNeeded || !lists.every(isVacant);
  const markers: Record<string, Marker> = {
    mark: { does: 'later', unless: [news] },
    edit: { does: 'nothing', unless: [queue] },
    command: { does: 'nothing', unless: [queue], words: RISKY_WORDS },
  };
  if (!isBusy && !isLaunchedIn(launch, cwd)) return;
  for (const [slot, marker] of Object.entries(markers)) setMarker(launch, `checkpoint.${slot}`, isBusy ? marker : idle);
}

/** An agent hears of its loss with its next result. What nobody has heard when the turn ends, the user does. */
async function tell(payload: Payload, { protocol, launch }: Caller, fresh: LossNews[]): Promise<void> {
  const event = textOf(payload.hook_event_name);
  const isHeard = !launch?.isBackground && event !== 'PreToolUse';
  if (launch) for (const news of fresh) keepNews(launch, news);
  const isFor = ({ session, to }: LossNews) =>
    (!protocol.sharesProcess || session === textOf(payload.session_id)) &&
    (!payload.tool_name || to === textOf(payload.agent_id));
  const text = isHeard && (await currentLines(launch ? takeNews(launch, isFor) : fresh)).join('\n');
  if (!text) return;
  if (event === 'Stop') protocol.answer(text);
  else protocol.answer(undefined, { hookEventName: event, additionalContext: text });
}

/** Gives each loss to the command that ran in its workspace, or else to the last. Without a command it is nobody's. */
function addressed(news: LossNews[], calls: ReturnType<typeof readCall>[]): LossNews[] {
  const commands = calls.filter(({ hasRun }) => hasRun);
  return news.flatMap((one) => {
    const call = commands.findLast(({ cwd }) => isWithin(cwd, one.path)) ?? commands.at(-1);
    return call ? { ...one, session: call.session, to: call.subagent } : [];
  });
}

export const checkpointHook: Hook = {
  name: 'checkpoint',
  summary: "saves the uncommitted files of the session's workspace, for `treekeep undo`",
  isQueued: true,
  async run(payload, caller) {
    const { launch, earlier } = caller;
    const own = readCall(payload, caller);
    // A barrier has nothing of its own to save, unless no mark can have come before it.
    const onlyWaits = own.isBefore && !own.isRisky && hasMarker(launch, 'checkpoint.mark');
    const calls = [...earlier.flatMap((one) => orElse(() => readCall(one, caller)) ?? []), ...(onlyWaits ? [] : [own])];
    const { news, isNeeded } = await saveOn({
      folders: calls.flatMap(({ folders }) => folders),
      actions: calls.flatMap(({ actions }) => actions),
      isMidTurn: calls.every((call) => call.isTool && !(call.isBefore && call.isRisky)),
      isHook: true,
      isAfterRisk: calls.some((call) => call.hasRun && call.isRisky),
    });
    await tell(payload, caller, addressed(news, calls));
    if (!launch || launch.isBackground) return;
    if (!onlyWaits) setMarkers(launch, own.cwd, isNeeded);
    // Then the mark after the command is waited for, and a loss is told with the command's own result.
    if (own.isBefore && own.isRisky && isNeeded) dropMarkers(launch, /^checkpoint\.mark$/);
  },
  onError: () => 0,
};
