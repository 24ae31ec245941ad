// The checkpoint hook. An event after a tool call is a mark, which the launcher leaves to the background. The event
// before the next call is a barrier, which waits while a mark is outstanding.

import { join } from 'node:path';
import {
  dropMarkers,
  hasMarker,
  isLaunchedIn,
  type Launch,
  launchOf,
  type Marker,
  queueOf,
  setMarker,
} from '../../state/launches';
import { readSession } from '../../state/sessions';
import { settingsFiles } from '../../state/settings';
import { orElse } from '../../system/errors';
import { exists, readText } from '../../system/files';
import { isObject } from '../../system/json';
import { printable } from '../../system/text';
import { asNotice, projectAt, settingsOrDefaults } from '../../workspace/core/project';
import type { Payload } from '../adapter';
import type { Caller, Hook } from '../hook';
import { eventKindOf, requiredPath, textOf } from '../protocol';
import { isRisky, type Moment, PATIENCE_MS, RISKY_WORDS } from './moment';
import { currentLines, keepNews, type LossNews, newsDir, takeNews } from './news';
import { saveOn, type Warn } from './save';

function kindOf(payload: Payload): Moment['kind'] {
  if (payload.tool_name) return payload.hook_event_name === 'PreToolUse' ? 'before' : 'after';
  const kind = eventKindOf(payload);
  if (kind === 'prompt') return kind;
  return kind === 'start' || kind === 'resume' || kind === 'clear' ? 'start' : 'stop';
}

/** No event has a subagent's task. Claude Code notes it beside the transcript; without that, the user's prompt stands in. */
function errandOf({ transcript_path, agent_id }: Payload): string | undefined {
  const file = join(String(transcript_path).replace(/\.jsonl$/, ''), 'subagents', `agent-${agent_id}.meta.json`);
  return agent_id ? orElse(() => textOf(JSON.parse(readText(file) ?? '').description)) : undefined;
}

function momentOf(
  payload: Payload,
  { protocol, launchFolder, agent }: Pick<Caller, 'protocol' | 'launchFolder' | 'agent'>,
): Moment {
  const [kind, tool, cwd] = [kindOf(payload), textOf(payload.tool_name), requiredPath(payload, 'cwd')];
  const actions = tool && isObject(payload.tool_input) ? protocol.readToolCall(tool, payload.tool_input, cwd) : [];
  const session = textOf(payload.session_id) ?? agent(payload).session;
  // Once its worktree is deleted, a session is found only by where it began.
  const begun = kind === 'after' && isRisky(actions) && !exists(cwd) && launchFolder;
  const folders = [cwd, orElse(() => readSession(session))?.workspace || [], begun || []].flat();
  const [subagent, prompt] = [textOf(payload.agent_id), textOf(payload.prompt)];
  return { kind, session, subagent, folders, prompt, errand: errandOf(payload), tool, actions };
}

function setMarkers(launch: Launch, cwd: string): void {
  const project = projectAt(cwd);
  const [queue, news] = [queueOf(launch, 'checkpoint'), newsDir(launch)];
  const isOff = settingsOrDefaults(project).settings.checkpoints === 'off';
  const idle: Marker = { does: 'nothing', onlyHere: true, unless: [queue, news, ...settingsFiles(project.root)] };
  const markers: Record<string, Marker> = {
    mark: { does: 'later', unless: [news] },
    edit: { does: 'nothing', unless: [queue] },
    command: { does: 'nothing', unless: [queue], words: RISKY_WORDS },
  };
  if (isOff && !isLaunchedIn(launch, cwd)) return;
  for (const [slot, marker] of Object.entries(markers)) setMarker(launch, `checkpoint.${slot}`, isOff ? idle : marker);
}

/** An agent hears of its loss with its next result. What nobody has heard when the turn ends, the user does. */
function tell(payload: Payload, own: Moment, caller: Caller, fresh: LossNews[], warnings: string[]): void {
  const { protocol, launch } = caller;
  const isHeard = caller.isHeard && own.kind !== 'before';
  if (launch) for (const news of fresh) keepNews(launch, news);
  else if (!isHeard) for (const { root, line } of fresh) asNotice(projectAt(root))(line.replace(/^treekeep: /, ''));
  const isFor = ({ session, to }: LossNews) =>
    (!protocol.sharesProcess || session === own.session) && (!own.tool || to === own.subagent);
  const lines = isHeard ? currentLines(launch ? takeNews(launch, isFor) : fresh) : [];
  const [toUser, toModel] = own.kind === 'stop' ? [[...warnings, ...lines], []] : [warnings, lines];
  const context = { hookEventName: payload.hook_event_name, additionalContext: toModel.join('\n') };
  protocol.answer(toUser.join('\n') || undefined, toModel.length > 0 ? context : undefined);
}

export const checkpointHook: Hook = {
  name: 'checkpoint',
  summary: "saves the uncommitted files of the session's checkout, for `treekeep undo`",
  isQueued: true,
  // A checkpoint may be cut short at any point, and what is in the queue stays there for the background.
  begin(payload, caller) {
    const { kind, actions } = momentOf(payload, caller);
    const isPatient = kind === 'before' ? isRisky(actions) : kind !== 'start' || !launchOf();
    if (!isPatient) setTimeout(() => process.exit(0), Math.max(PATIENCE_MS - 100 - process.uptime() * 1000, 0));
  },
  async run(payload, caller) {
    const { launch, earlier } = caller;
    const own = momentOf(payload, caller);
    const mayBeRisky = own.kind === 'before' && isRisky(own.actions);
    // A barrier has nothing of its own to save, unless no mark can have come before it.
    const onlyWaits = own.kind === 'before' && !mayBeRisky && hasMarker(launch, 'checkpoint.mark');
    const isWaitedFor = launch && !launch.isBackground;
    if (isWaitedFor && !onlyWaits) setMarkers(launch, requiredPath(payload, 'cwd'));
    const moments = [
      ...earlier.flatMap((one) => orElse(() => momentOf(one, caller)) ?? []),
      ...(onlyWaits ? [] : [own]),
    ];
    const warnings: string[] = [];
    const warn: Warn = (line, project) =>
      caller.isHeard ? warnings.push(printable(`treekeep: ${line}`)) : asNotice(project)(line);
    // Where a timer is to end the wait, git must not block the process.
    const news = await saveOn(moments, warn, own.kind !== 'start' && (own.kind !== 'before' || mayBeRisky));
    tell(payload, own, caller, news, warnings);
    // Then the mark after the command is waited for, and a loss is told with the command's own result.
    if (mayBeRisky) dropMarkers(launch, /^checkpoint\.mark$/);
  },
  onError: () => 0,
};
