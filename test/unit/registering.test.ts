// What is written for, and read from, the shells and schedulers of macOS and Windows.
import { expect, test } from 'vitest';
import { installedHookIn } from '../../lib/install/programs';
import { parsePlist } from '../../lib/system/schedulers/launchd';
import { parseTask } from '../../lib/system/schedulers/task-scheduler';
import { fromXml, toXml } from '../../lib/system/schedulers/xml';
import { shellLine, shellWords } from '../../lib/system/shell-line';

// PowerShell takes a line that begins with a quote for a string (openai/codex#46454), and cmd has no `&` to call it.
test.each([
  ['Zoë', 'Zoë'],
  ['John Smith', '"John Smith"'],
  ["O'Neil & (Co)", `"O'Neil & (Co)"`],
  ['a$b `c', `"a"'$'"b "'\`'"c"`],
  ['\u201cx\u201d', `'\u201c'"x"'\u201d'`],
])('on Windows, the folder %s is written %s', (name, quoted) => {
  const words = [`C:/Users/${name}/treekeep/libexec/guard.exe`, '--agent', 'codex'];
  const line = shellLine(words, 'win32');
  expect(line).toBe(`C:/Users/${quoted}/treekeep/libexec/guard.exe --agent codex`);
  expect([shellWords(line), installedHookIn(line)]).toEqual([words, 'guard']);
});

test('text survives XML, and what XML cannot hold is refused', () => {
  expect(toXml(`<a> &amp; "b" 'c'`)).toBe('&lt;a&gt; &amp;amp; &quot;b&quot; &apos;c&apos;');
  expect(fromXml(toXml('&lt; é'))).toBe('&lt; é');
  expect(() => toXml('a\rb')).toThrow('control character');
});

// Laid out as in Apple's "Scheduling Timed Jobs". launchd.plist(5) allows a list of times.
const dict = (times) =>
  `<dict>${Object.entries(times)
    .map(([key, value]) => `\n        <key>${key}</key>\n        <integer>${value}</integer>`)
    .join('')}\n    </dict>`;

test.each([
  [dict({ Hour: 0, Minute: 0 }), { hour: 0, minute: 0 }],
  [dict({ Day: 11, Hour: 0, Minute: 0, Month: 7, Weekday: 0 }), undefined],
  [`<array>${dict({ Hour: 0 })}${dict({ Hour: 4 })}</array>`, undefined],
])('a launch agent is daily only with just an hour and a minute: %#', (times, time) => {
  const text = `<dict>\n    <key>ProgramArguments</key>\n    <array>\n        <string>happybirthday</string>\n    </array>
    <key>StartCalendarInterval</key>\n    ${times}\n</dict>`;
  expect(parsePlist(text)).toEqual({ text, words: ['happybirthday'], time });
});

// The elements and values of Microsoft's "Daily Trigger Example (XML)".
const task = (enabled, line) => `<?xml version="1.0" ?>\r
<Task xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">\r
  <Triggers><CalendarTrigger>\r
    <StartBoundary>2005-10-11T13:21:17-08:00</StartBoundary>\r
    <ScheduleByDay><DaysInterval>1</DaysInterval></ScheduleByDay>\r
  </CalendarTrigger></Triggers>\r
  <Settings><Enabled>${enabled}</Enabled><AllowStartOnDemand>true</AllowStartOnDemand></Settings>\r
  <Actions><Exec><Command>notepad.exe</Command><Arguments>${line}</Arguments></Exec></Actions>\r
</Task>`;

test.each(['latin1', 'utf16le'])(
  'a task is read from %s, but for paths that the code page may have changed',
  (encoding) => {
    const parse = (...parts) => parseTask(Buffer.from(task(...parts), encoding));
    expect(parse(true, '"C:\\A &amp; B\\x.exe" --all')).toMatchObject({
      words: ['notepad.exe', 'C:/A & B/x.exe', '--all'],
      time: { hour: 13, minute: 21 },
      trouble: undefined,
    });
    expect(parse(false, '"C:/Zoë/x.exe"')).toMatchObject({ words: [], trouble: expect.stringContaining('disabled') });
    expect(parseTask(Buffer.alloc(0))).toBeUndefined();
  },
);
