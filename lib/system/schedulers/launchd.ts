// A launch agent: it runs in the user's login session, and makes up for a time that the Mac has slept through.
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { removeFile } from '../erase';
import { Refusal } from '../errors';
import { readText } from '../files';
import { sleepNow } from '../time';
import { makeDir, writeAtomic } from '../write';
import { ask, clock, type Job, type Scheduled, type Scheduler, timeOf } from './scheduler';
import { fromXml, inside, toXml } from './xml';

const LABEL = 'treekeep.prune';
const plistFile = () => join(homedir(), 'Library', 'LaunchAgents', `${LABEL}.plist`);
const domain = () => `gui/${process.getuid?.()}`;
const service = () => `${domain()}/${LABEL}`;

const launchctl = (...args: string[]) => ask('launchctl', args);
const succeeds = (...args: string[]) =>
  launchctl(...args).then(
    ({ code }) => code === 0,
    () => false,
  );

const valueAt = (plist: string, key: string) =>
  new RegExp(`<key>${key}</key>\\s*(<(\\w+)>.*?</\\2>)`, 's').exec(plist)?.[1];

export function parsePlist(text: string): Scheduled {
  const strings = valueAt(text, 'ProgramArguments')?.match(/(?<=<string>)[^<]*/g) ?? [];
  const times = valueAt(text, 'StartCalendarInterval') ?? '';
  const [hour, minute] = ['Hour', 'Minute'].map((key) => inside(valueAt(times, key) ?? '', 'integer'));
  const isDaily = times.match(/<key>/g)?.length === 2;
  return { text, words: strings.map(fromXml), time: isDaily ? timeOf(hour, minute) : undefined };
}

function plistOf({ words, env, time }: Job, old = ''): string {
  const string = (text: string) => `<string>${toXml(text)}</string>`;
  const variables = Object.entries(env).map(([name, value]) => `<key>${name}</key>${string(value)}`);
  const daily = `<dict><key>Hour</key><integer>${time.hour}</integer><key>Minute</key><integer>${time.minute}</integer></dict>`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${string(LABEL)}
  <key>ProgramArguments</key><array>${words.map(string).join('')}</array>
  <key>EnvironmentVariables</key><dict>${variables.join('')}</dict>
  <key>StartCalendarInterval</key>${valueAt(old, 'StartCalendarInterval') ?? daily}
  <key>StandardErrorPath</key>${string(join(homedir(), 'Library', 'Logs', `${LABEL}.log`))}
</dict>
</plist>
`;
}

/** For a moment after a job is unloaded, launchd refuses its label. */
async function load(tries = 4): Promise<void> {
  const { code, stderr } = await launchctl('bootstrap', domain(), plistFile());
  if (code === 0) return;
  if (tries === 1) {
    const hint = 'Log in at this Mac, allow it under Login Items in System Settings, and try again.';
    throw new Refusal(`launchd did not load ${plistFile()}: ${stderr.trim().split('\n')[0]}`, hint);
  }
  sleepNow(300);
  await load(tries - 1);
}

export const launchd: Scheduler = {
  title: 'launchd',
  // The domain exists only while the user is logged in at the screen.
  canTakeJob: () => succeeds('print', domain()),
  async find() {
    const text = readText(plistFile());
    if (text === undefined) return undefined;
    const trouble = (await succeeds('print', service())) ? undefined : `launchd has not loaded ${plistFile()}`;
    return { ...parsePlist(text), trouble };
  },
  add(job, found) {
    const text = plistOf(job, found?.text);
    if (text === found?.text && !found.trouble) return undefined;
    const apply = async () => {
      makeDir(dirname(plistFile()));
      // launchd refuses a file that others may write.
      writeAtomic(plistFile(), text, { mode: 0o644, sync: true });
      await launchctl('bootout', service());
      await launchctl('enable', service());
      await load();
    };
    return { summary: `Have launchd prune${found ? '' : ` daily at ${clock(job.time)}`}: ${plistFile()}`, apply };
  },
  async remove() {
    // It fails for a job that is not loaded.
    await succeeds('bootout', service());
    removeFile(dirname(plistFile()), plistFile());
  },
};
