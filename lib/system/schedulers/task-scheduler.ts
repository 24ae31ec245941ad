// Windows' Task Scheduler. A task gets the variables of the user's account, and has no place for others.
import { writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { Refusal } from '../errors';
import { keyOf } from '../paths';
import { withScratch } from '../scratch';
import { shellWords } from '../shell-line';
import { ask, cannotRun, clock, type Job, type Scheduled, type Scheduler, timeOf } from './scheduler';
import { fromXml, inside, toXml } from './xml';

/** All users of a machine share one list of names. */
const taskName = () => `treekeep-prune-${keyOf(homedir())}`;

async function schtasks(verb: string, ...args: string[]): Promise<void> {
  const { code, stderr } = await ask('schtasks', [verb, '/tn', taskName(), ...args, '/f']);
  if (code !== 0) throw new Refusal(`schtasks ${verb} failed: ${stderr.trim()}`, 'Check that you may schedule tasks.');
}

/** The output is in the console's code page or in UTF-16, so only its ASCII can be relied on. */
export function parseTask(output: Buffer): Scheduled | undefined {
  const text = output.toString('latin1').replaceAll('\0', '');
  if (!text.includes('<Task')) return undefined;
  const line = fromXml(`${inside(text, 'Command') ?? ''} ${inside(text, 'Arguments') ?? ''}`);
  const [, hour, minute] = /T(\d\d):(\d\d)/.exec(inside(text, 'StartBoundary') ?? '') ?? [];
  const isDisabled = inside(inside(text, 'Settings') ?? '', 'Enabled') === 'false';
  return {
    text,
    words: /[^ -~]|\?/.test(line) ? [] : shellWords(line.replaceAll('\\', '/')),
    time: inside(text, 'DaysInterval') === '1' ? timeOf(hour, minute) : undefined,
    trouble: isDisabled ? `The task ${taskName()} is disabled` : undefined,
  };
}

/** By default a task skips a time that has passed, and does not run on battery. */
function taskOf({ words, time }: Job, old = ''): string {
  if (/%.*%/.test(words.join(' '))) throw cannotRun('the Task Scheduler', 'two percent signs');
  const [program, ...args] = words.map((word) =>
    word.startsWith('-') ? word : toXml(`"${word.replaceAll('/', '\\')}"`),
  );
  const daily = `<CalendarTrigger>
    <StartBoundary>2026-01-01T${clock(time)}:00</StartBoundary>
    <ScheduleByDay><DaysInterval>1</DaysInterval></ScheduleByDay>
  </CalendarTrigger>`;
  return `<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo><Description>Moves finished worktrees to treekeep's trash.</Description></RegistrationInfo>
  <Triggers>${inside(old, 'Triggers') ?? daily}</Triggers>
  <Principals><Principal id="Author"><LogonType>InteractiveToken</LogonType></Principal></Principals>
  <Settings>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
  </Settings>
  <Actions Context="Author">
    <Exec>
      <Command>${program}</Command>
      <Arguments>${args.join(' ')}</Arguments>
    </Exec>
  </Actions>
</Task>
`;
}

export const taskScheduler: Scheduler = {
  title: 'the Task Scheduler',
  // A missing task differs from other failures only by a message in the user's language.
  find: async () => parseTask((await ask('schtasks', ['/query', '/tn', taskName(), '/xml'])).stdout),
  add(job, found) {
    const text = taskOf(job, found?.text);
    if (found && !found.trouble && found.words.join('\0') === job.words.join('\0')) return undefined;
    const apply = () =>
      withScratch((dir) => {
        // schtasks reads no UTF-8.
        writeFileSync(join(dir, 'task.xml'), `\ufeff${text}`, 'utf16le');
        return schtasks('/create', '/xml', join(dir, 'task.xml'));
      });
    const when = found ? '' : ` daily at ${clock(job.time)}`;
    return { summary: `Have the Task Scheduler prune${when}: ${taskName()}`, apply };
  },
  remove: () => schtasks('/delete'),
};
