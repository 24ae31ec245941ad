#!/usr/bin/env node
"use strict";

// lib/agents/claude/approve-hook.ts
var import_node_path21 = require("node:path");

// lib/git/admin.ts
var import_node_path4 = require("node:path");

// lib/system/files.ts
var import_node_fs = require("node:fs");
var import_node_path = require("node:path");

// lib/system/text.ts
function decode(bytes) {
  const encoding = encodingOf(bytes);
  return encoding === "utf-8" ? bytes.toString().replace(/^\ufeff/, "") : new TextDecoder(encoding).decode(bytes);
}
function encodingOf(bytes) {
  if (bytes[0] === 255 && bytes[1] === 254) return "utf-16le";
  return bytes[0] === 254 && bytes[1] === 255 ? "utf-16be" : "utf-8";
}
function printable(text) {
  return text.replace(/[^ -~\xa0-\u2029\u202f-\u2065\u206a-\uffff]/g, (char) => {
    const code = char.charCodeAt(0).toString(16);
    return code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, "0")}`;
  });
}
function shellQuote(word) {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

// lib/system/errors.ts
var Refusal = class extends Error {
  constructor(cause, hint) {
    super(cause);
    this.hint = hint;
  }
  hint;
};
function errorCode(error) {
  return error?.code;
}
function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}
function describe(error) {
  const cause = causeOf(error).replace(/\s*\n\s*/g, " ");
  return printable(error instanceof Refusal && error.hint ? `${cause.replace(/\.$/, "")}. ${error.hint}` : cause);
}

// lib/system/files.ts
function ifPresent(action) {
  try {
    return action();
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return void 0;
    throw error;
  }
}
function statOf(path) {
  return ifPresent(() => (0, import_node_fs.lstatSync)(path, { throwIfNoEntry: false }));
}
var exists = (path) => statOf(path) !== void 0;
function readText(file) {
  return statOf(file) && ifPresent(() => (0, import_node_fs.readFileSync)(file, "utf8"));
}
var namesIn = (dir) => (statOf(dir) && ifPresent(() => (0, import_node_fs.readdirSync)(dir))) ?? [];
function makeDir(dir) {
  try {
    (0, import_node_fs.mkdirSync)(dir, { recursive: true });
  } catch (error) {
    if (errorCode(error) !== "ENOENT" || (0, import_node_path.dirname)(dir) === dir) throw error;
    makeDir((0, import_node_path.dirname)(dir));
    (0, import_node_fs.mkdirSync)(dir);
  }
}
function removeFile(file) {
  ifPresent(() => (0, import_node_fs.unlinkSync)(file));
}
function isPassing(error, platform = process.platform) {
  return platform === "win32" && ["EPERM", "EACCES", "EBUSY"].includes(errorCode(error) ?? "");
}
function renamePath(from, to, pauseMs = 8) {
  try {
    (0, import_node_fs.renameSync)(from, to);
  } catch (error) {
    if (!isPassing(error) || pauseMs > 1024) throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    renamePath(from, to, pauseMs * 2);
  }
}
var draftOf = (file) => `${file}.${process.pid}.tmp`;
function writeThrough(draft, file, data, mode) {
  try {
    (0, import_node_fs.writeFileSync)(draft, data, { mode });
    if (mode !== void 0) (0, import_node_fs.chmodSync)(draft, mode);
    renamePath(draft, file);
  } catch (error) {
    removeFile(draft);
    throw error;
  }
}
function writeAtomic(file, data, mode) {
  writeThrough(draftOf(file), file, data, mode);
}

// lib/system/paths.ts
var import_node_fs2 = require("node:fs");
var import_node_os = require("node:os");
var import_node_path2 = require("node:path");
function realPath(path) {
  const full = (0, import_node_path2.resolve)(path);
  try {
    return import_node_fs2.realpathSync.native(full);
  } catch {
    const parent = (0, import_node_path2.dirname)(full);
    return parent === full ? full : (0, import_node_path2.join)(realPath(parent), (0, import_node_path2.basename)(full));
  }
}
function comparable(path, platform = process.platform) {
  if (platform === "darwin") return path.normalize("NFC").toLowerCase();
  if (platform !== "win32") return path;
  return path.replaceAll("/", "\\").replace(/^\\\\\?\\UNC\\/, "\\\\").replace(/^\\\\\?\\/, "").toLowerCase();
}
var isMangled = (path) => path.includes("\uFFFD");
var samePath = (a, b) => comparable(a) === comparable(b);
function isWithin(path, dir) {
  return samePath(path, dir) || comparable(path).startsWith(comparable(dir.endsWith(import_node_path2.sep) ? dir : dir + import_node_path2.sep));
}
function* upward(path) {
  for (let dir = path; ; dir = (0, import_node_path2.dirname)(dir)) {
    yield dir;
    if ((0, import_node_path2.dirname)(dir) === dir) return;
  }
}
function expandHome(path) {
  return /^~($|[/\\])/.test(path) ? (0, import_node_path2.join)((0, import_node_os.homedir)(), path.slice(1)) : path;
}
var slashed = (path) => import_node_path2.sep === "/" ? path : path.replaceAll(import_node_path2.sep, "/");
function keyOf(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(comparable(text))) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  const label = (0, import_node_path2.basename)(comparable(text)).replace(/[^\w-]/g, "_");
  return `${label.slice(0, 40)}-${hash.toString(16)}`;
}

// lib/git/discover.ts
var import_node_fs3 = require("node:fs");
var import_node_path3 = require("node:path");
var isLinked = (checkout) => checkout.gitDir !== checkout.repository.commonDir;
function readPointer(file, prefix2 = "") {
  const text = readText(file)?.replace(/[\r\n]+$/, "");
  return text?.startsWith(prefix2) && text !== prefix2 ? (0, import_node_path3.resolve)((0, import_node_path3.dirname)(file), text.slice(prefix2.length)) : void 0;
}
function isGitDir(dir) {
  return exists((0, import_node_path3.join)(dir, "HEAD")) && exists((0, import_node_path3.join)(dir, "objects")) && exists((0, import_node_path3.join)(dir, "refs"));
}
function gitDirOf(dir) {
  const dotGit = (0, import_node_path3.join)(dir, ".git");
  const stat = ifPresent(() => (0, import_node_fs3.statSync)(dotGit, { throwIfNoEntry: false }));
  if (stat?.isDirectory()) return exists((0, import_node_path3.join)(dotGit, "HEAD")) ? realPath(dotGit) : void 0;
  const target = stat?.isFile() ? readPointer(dotGit, "gitdir: ") : void 0;
  return target && realPath(target);
}
function repositoryOf(commonDir, known) {
  const owns = (dir) => dir !== void 0 && samePath(gitDirOf(dir) ?? "", commonDir);
  if ((0, import_node_path3.basename)(commonDir) === ".git" && known === void 0) return { path: (0, import_node_path3.dirname)(commonDir), commonDir };
  const configured = () => {
    const value = /^\s*worktree\s*=\s*"?(.*?)"?\s*$/m.exec(readText((0, import_node_path3.join)(commonDir, "config")) ?? "")?.[1];
    return value && realPath((0, import_node_path3.resolve)(commonDir, value));
  };
  const path = [known, (0, import_node_path3.dirname)(commonDir)].find(owns) ?? [configured()].find(owns);
  return path ? { path, commonDir } : { path: commonDir, commonDir, flags: [`--git-dir=${commonDir}`] };
}
function checkoutAt(dir) {
  const gitDir = gitDirOf(dir);
  if (!gitDir || !exists((0, import_node_path3.join)(gitDir, "HEAD"))) return void 0;
  const common = readPointer((0, import_node_path3.join)(gitDir, "commondir"));
  if (!common) return { path: dir, gitDir, repository: { path: dir, commonDir: gitDir } };
  return { path: dir, gitDir, repository: repositoryOf(realPath(common)) };
}
function discover(path) {
  for (const dir of upward(realPath(path))) {
    const checkout = checkoutAt(dir);
    if (checkout) return { repository: checkout.repository, checkout };
    if (isGitDir(dir)) return { repository: repositoryOf(dir) };
  }
  return void 0;
}

// lib/git/admin.ts
var adminRoot = (repository) => (0, import_node_path4.join)(repository.commonDir, "worktrees");
function registeredPath(gitDir) {
  const dotGit = readPointer((0, import_node_path4.join)(gitDir, "gitdir"));
  return dotGit && (0, import_node_path4.join)(realPath((0, import_node_path4.dirname)((0, import_node_path4.dirname)(dotGit))), (0, import_node_path4.basename)((0, import_node_path4.dirname)(dotGit)));
}
function linkedWorktrees(repository) {
  return namesIn(adminRoot(repository)).flatMap((id) => {
    const gitDir = (0, import_node_path4.join)(adminRoot(repository), id);
    const path = registeredPath(gitDir);
    return path ? [{ path, gitDir, repository }] : [];
  });
}
var isRegistered = (checkout) => samePath(registeredPath(checkout.gitDir) ?? "", checkout.path);
function presenceOf({ path, gitDir }) {
  if (!statOf(path)?.isDirectory()) return "missing";
  const named = gitDirOf(path);
  if (named && samePath(named, gitDir)) return "present";
  if (named ? exists(named) : exists((0, import_node_path4.join)(path, ".git"))) return "missing";
  return namesIn(path).length > 0 ? "unlinked" : "missing";
}
var lockReason = (gitDir) => readText((0, import_node_path4.join)(gitDir, "locked"))?.trim();

// lib/state/known.ts
var import_node_path6 = require("node:path");

// lib/system/environment.ts
var import_node_os2 = require("node:os");
var import_node_path5 = require("node:path");
var SHIELDED = ["NODE_OPTIONS", "NODE_EXTRA_CA_CERTS"];
function userEnvironment() {
  const env = { ...process.env };
  for (const name of SHIELDED) {
    const saved = env[`TREEKEEP_SAVED_${name}`];
    delete env[`TREEKEEP_SAVED_${name}`];
    if (saved) env[name] = saved;
    else if (!env[name]) delete env[name];
  }
  return env;
}
function xdg(variable, fallback) {
  const value = process.env[variable];
  return (0, import_node_path5.join)(value && (0, import_node_path5.isAbsolute)(value) ? value : (0, import_node_path5.join)((0, import_node_os2.homedir)(), fallback), "treekeep");
}
var configHome = () => xdg("XDG_CONFIG_HOME", ".config");
var stateHome = () => xdg("XDG_STATE_HOME", ".local/state");
var claudeHome = () => process.env.CLAUDE_CONFIG_DIR || (0, import_node_path5.join)((0, import_node_os2.homedir)(), ".claude");

// lib/system/json.ts
var MAX_DEPTH = 200;
var STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/y;
var LITERAL = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
function placeOf(file, text, offset) {
  const before = text.slice(0, offset).split(/\r\n?|\n/);
  return `${file}:${before.length}:${(before.at(-1)?.length ?? 0) + 1}`;
}
function parseJson(text, file, relaxed = false) {
  const blank = relaxed ? /(?:\s+|\/\/.*|\/\*[\s\S]*?\*\/)*/y : /[ \t\r\n]*/y;
  let at = 0;
  function fail(expected, offset = at) {
    const found = offset < text.length ? JSON.stringify(text[offset]) : "the end of the file";
    throw new Refusal(`${placeOf(file, text, offset)}: expected ${expected}, found ${found}`, "Correct the file.");
  }
  function match(pattern) {
    pattern.lastIndex = at;
    const token = pattern.exec(text)?.[0];
    at += token?.length ?? 0;
    return token;
  }
  function take(char) {
    match(blank);
    if (text[at] !== char) return false;
    at++;
    return true;
  }
  function scalar(pattern, expected) {
    const start = at;
    const token = match(pattern) ?? fail(expected);
    try {
      return JSON.parse(token);
    } catch {
      return fail("a string with valid escapes (write \\\\ for a backslash, \\t for a tab)", start);
    }
  }
  function member(depth) {
    match(blank);
    const start = at;
    const name = scalar(STRING, "a key in double quotes");
    if (!take(":")) fail('":"');
    return { ...node(depth), key: { name, start } };
  }
  function list2(close, item) {
    const children = [];
    if (take(close)) return children;
    for (; ; ) {
      children.push(item());
      if (take(close)) return children;
      if (!take(",")) fail(`"," or "${close}"`);
      if (relaxed && take(close)) return children;
    }
  }
  function node(depth) {
    match(blank);
    const start = at;
    if (depth > MAX_DEPTH) fail(`at most ${MAX_DEPTH} levels`);
    if (take("[")) {
      const children = list2("]", () => node(depth + 1));
      return { value: children.map((child) => child.value), start, end: at, children };
    }
    if (take("{")) {
      const children = list2("}", () => member(depth + 1));
      const value2 = Object.fromEntries(children.map((child) => [child.key?.name, child.value]));
      return { value: value2, start, end: at, children };
    }
    const value = text[at] === '"' ? scalar(STRING, "a string that ends on its line") : scalar(LITERAL, "a value");
    return { value, start, end: at };
  }
  match(blank);
  if (at === text.length) return void 0;
  const root = node(0);
  match(blank);
  if (at < text.length) fail("the end of the file");
  return root;
}

// lib/state/records.ts
var FORMAT_VERSION = 1;
var Unreadable = class extends Refusal {
};
function readRecord(file, isWhole) {
  const text = readText(file);
  if (text === void 0) return void 0;
  let record;
  try {
    record = JSON.parse(text);
  } catch {
  }
  const version2 = isObject(record) ? record.version : void 0;
  if (typeof version2 === "number" && version2 > FORMAT_VERSION)
    throw new Unreadable(`${file} is from a newer treekeep`, "Upgrade treekeep.");
  if (version2 !== FORMAT_VERSION || isWhole && !isWhole(record))
    throw new Unreadable(`${file} is damaged`, "Repair or delete that file.");
  return record;
}
function updateRecord(file, record) {
  readRecord(file);
  writeAtomic(file, `${JSON.stringify({ version: FORMAT_VERSION, ...record })}
`);
}

// lib/state/known.ts
var fileIn = (dir, subject) => (0, import_node_path6.join)(stateHome(), dir, `${keyOf(subject)}.json`);
function readKnown(file, onUnreadable) {
  try {
    return readRecord(file, ({ root }) => typeof root === "string");
  } catch (error) {
    onUnreadable?.(file, error);
    return void 0;
  }
}
var knownRoot = (commonDir) => readKnown(fileIn("known", commonDir))?.root;
var wasPrompted = (commonDir) => exists(fileIn("prompted", commonDir));

// lib/state/log.ts
var import_node_fs4 = require("node:fs");
var import_node_path7 = require("node:path");

// lib/system/time.ts
var DAY_MS = 24 * 60 * 60 * 1e3;
var now = () => (/* @__PURE__ */ new Date()).toISOString();

// lib/state/log.ts
var MAX_BYTES = 512 * 1024;
var logFile = () => (0, import_node_path7.join)(stateHome(), "log.jsonl");
function log(event, path, message) {
  const file = logFile();
  const line2 = JSON.stringify({ version: 1, at: now(), event, path, message: message.slice(0, 2e3) });
  try {
    makeDir((0, import_node_path7.dirname)(file));
    if ((statOf(file)?.size ?? 0) > MAX_BYTES) (0, import_node_fs4.renameSync)(file, `${file}.1`);
    (0, import_node_fs4.appendFileSync)(file, `${line2}
`, { mode: 384 });
  } catch {
  }
}

// lib/state/sessions.ts
var import_node_path8 = require("node:path");
var sessionsDir = () => (0, import_node_path8.join)(stateHome(), "sessions");
var sessionFile = (...ids) => (0, import_node_path8.join)(sessionsDir(), `${ids.map((id) => id.replace(/[^\w-]/g, "_").slice(0, 100)).join(".")}.json`);
var readSession = (id) => readRecord(sessionFile(id));

// lib/state/settings.ts
var import_node_path11 = require("node:path");

// lib/state/settings-file.ts
var import_node_fs5 = require("node:fs");

// lib/system/suggest.ts
function distance(a, b) {
  let older = [];
  let last = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const swap = a[i] === b[j - 1] && a[i - 1] === b[j] ? older[j - 1] : void 0;
      const keep = a[i] === b[j] ? last[j] : void 0;
      row.push(keep ?? 1 + Math.min(...[last[j], last[j + 1], row[j], swap].map((cost) => cost ?? Infinity)));
    }
    [older, last] = [last, row];
  }
  return last[b.length] ?? 0;
}
function closest(word, candidates) {
  const typed = word.toLowerCase();
  const limit = Math.min(3, Math.max(1, Math.floor(typed.length / 3)));
  let best;
  let least = limit + 1;
  for (const candidate of candidates) {
    const known = candidate.toLowerCase();
    let cost = Math.abs(known.length - typed.length) > limit ? Infinity : distance(typed, known);
    if (typed.length > 2 && known.startsWith(typed)) cost = Math.min(cost, limit + 0.5);
    if (cost < least && cost < known.length) [best, least] = [candidate, cost];
  }
  return best;
}

// lib/state/settings-kinds.ts
var onOff = {
  expected: "true or false",
  schema: { type: "boolean" },
  accepts: (value) => typeof value === "boolean"
};
var days = {
  expected: "a number of days, 0 or more",
  schema: { type: "number", minimum: 0 },
  accepts: (value) => Number.isFinite(value) && value >= 0
};
var MAX_COUNT = 2 ** 31 - 1;
var count = {
  expected: `a whole number from 1 to ${MAX_COUNT}`,
  schema: { type: "integer", minimum: 1, maximum: MAX_COUNT },
  accepts: (value) => typeof value === "number" && Number.isInteger(value) && value >= 1 && value <= MAX_COUNT
};
function oneOf(...choices) {
  return {
    expected: `one of ${choices.map((choice) => `"${choice}"`).join(", ")}`,
    schema: { enum: choices },
    accepts: (value) => choices.includes(value)
  };
}
function matching(expected, pattern) {
  return {
    expected,
    schema: { type: "string", pattern },
    accepts: (value) => typeof value === "string" && new RegExp(pattern).test(value)
  };
}
function listOf(item) {
  return {
    expected: "a list in square brackets",
    schema: { type: "array", items: item.schema },
    accepts: (value) => Array.isArray(value) && value.every(item.accepts),
    item
  };
}
var CONTROL = "\\x00-\\x1f\\x7f";
var line = matching("a string of one line, not empty (write \\\\ for a backslash)", `^[^${CONTROL}]+$`);
var command = matching("a shell command in a string", "^[^\\x00]+$");
var ref = matching('"fresh", "head" or a git ref', `^[^- ${CONTROL}][^${CONTROL}]*$`);
var prefix = matching(
  "the start of a valid branch name",
  `^(?![-./])(?!.*(\\.\\.|//|/\\.|\\.lock/|@\\{))[^ ~^:?*\\[\\\\${CONTROL}]*$`
);
var template = matching(
  "a path with {name} or {branch}, and besides those only {root}, {parent} or {repo}",
  `^(?=.*\\{(name|branch)\\})([^{}${CONTROL}]|\\{(root|parent|repo|name|branch)\\})+$`
);

// lib/state/trust-rules.ts
var import_node_path9 = require("node:path");
var OUTSIDE = "points outside the project";
var GIT_FOLDER = /^(\.git[. ]*(:.*)?|git~\d+)$/i;
function pathRisk(path, root) {
  if (path.split(/[/\\]/).includes("..")) return OUTSIDE;
  const full = (0, import_node_path9.resolve)(root, expandHome(path));
  if (!isWithin(full, root)) return OUTSIDE;
  if (samePath(full, root)) return "points at the whole project";
  let reached = root;
  for (const part of (0, import_node_path9.relative)(root, full).split(/[/\\]/)) {
    reached = (0, import_node_path9.join)(reached, part);
    if (GIT_FOLDER.test(part)) return "points into .git";
    if (statOf(reached)?.isSymbolicLink()) return "follows a symbolic link";
  }
  return void 0;
}
var leavesProject = (paths, _below, root) => paths.map((path) => pathRisk(path, root)).find(Boolean);
var placesOutside = (dir = "", below, root) => {
  if (dir === below) return void 0;
  const known = { "{root}": root, "{parent}": (0, import_node_path9.dirname)(root), "{repo}": (0, import_node_path9.basename)(root) };
  const path = dir.replace(/\{\w+\}/g, (word) => known[word] ?? word);
  const open2 = /\{(name|branch)\}.*[/\\]./.test(dir) ? "may point outside the project" : void 0;
  return pathRisk(path, root) ?? open2;
};
var addsEntry = (reason) => (entries, below) => entries.some((entry) => !below.includes(entry)) ? reason : void 0;
var changesCommands = (commands, below) => {
  if (JSON.stringify(commands) === JSON.stringify(below)) return void 0;
  return commands.length > 0 ? "runs commands" : "drops your own commands";
};
var deletesSooner = (value, below) => value < below ? "deletes sooner" : void 0;
var movesDown = (order, reason) => (value, below) => order.indexOf(value) > order.indexOf(below) ? reason : void 0;
var loosensGuard = (value, below) => value === false && below !== false ? "loosens the guard" : void 0;

// lib/state/settings-table.ts
function setting(kind, initial, summary, risk) {
  return { kind, initial, summary, risk };
}
var list = (summary, risk) => setting(listOf(line), [], summary, risk);
var guardSwitch = (initial, summary) => setting(onOff, initial, summary, loosensGuard);
var piSwitch = (summary) => setting(onOff, void 0, `${summary} On by default in Pi only.`, loosensGuard);
var TABLE = {
  dir: setting(
    template,
    void 0,
    "Where a workspace goes. By default {root}/.claude/worktrees/{name}, in Pi {root}/.pi/worktrees/{name}.",
    placesOutside
  ),
  branchPrefix: setting(prefix, "worktree-", "Put before the name of a new branch."),
  baseRef: setting(ref, "fresh", `Where a new branch starts: "fresh" (the remote's default branch), "head" or a ref.`),
  fetchRemote: setting(onOff, true, "Fetch before branching.", movesDown([false, true], "contacts the remote")),
  fetchTimeoutMs: setting(count, 5e3, "The deadline for that fetch."),
  include: list("Patterns of ignored files to copy in, when there is no .worktreeinclude."),
  symlinkDirectories: list("Folders of the main checkout to link into a new worktree.", leavesProject),
  sparsePaths: list("Check out only these folders."),
  setup: setting(
    listOf(command),
    [],
    "Shell commands to run in a new worktree.",
    (commands, below, root) => commands.length > 0 ? changesCommands(commands, below, root) : void 0
  ),
  teardown: setting(listOf(command), [], "Shell commands to run before a worktree is removed.", changesCommands),
  setupTimeoutMs: setting(count, 54e4, "The deadline for set-up, and for teardown."),
  onExit: setting(
    oneOf("ask", "keep", "remove"),
    "ask",
    "What becomes of a workspace when its session leaves.",
    movesDown(["keep", "ask", "remove"], "removes more")
  ),
  pin: setting(
    oneOf("all", "managed"),
    "all",
    "Which worktrees a session pins.",
    movesDown(["all", "managed"], "pins fewer worktrees")
  ),
  pruneAfterDays: setting(days, 7, "How long a clear workspace lies unused before prune takes it.", deletesSooner),
  trashDays: setting(days, 7, "How long the trash keeps an entry without work.", deletesSooner),
  caches: list(
    'More names of ignored files and folders that are not work; "!name" takes one off.',
    (names, below) => names.some((name) => !name.startsWith("!") && (!below.includes(name) || below.includes(`!${name}`))) ? "deletes more" : void 0
  ),
  approve: {
    dirs: setting(
      listOf(template),
      ["{parent}/{repo}.{branch}"],
      "Layouts, besides dir, whose worktrees are entered without a question.",
      addsEntry("approves more")
    ),
    roots: list("Folders whose repositories are approved from any launch folder.", addsEntry("approves more"))
  },
  repos: {
    exclude: list("Repositories to leave out of a workspace of several."),
    extra: list("Repositories more than one level down to take in.", leavesProject),
    limit: setting(count, 200, "The most repositories that one workspace takes.")
  },
  link: list("More files and folders to link in at the top of a workspace of several repositories.", leavesProject),
  guard: {
    enabled: guardSwitch(true, "The guard as a whole."),
    blockFileEscapes: guardSwitch(true, "Deny writes into another checkout of the repository."),
    blockGitRedirects: guardSwitch(true, "Deny git commands that change another checkout."),
    blockSymlinkEscapes: guardSwitch(true, "Deny writes that reach another checkout through a symbolic link."),
    blockReadEscapes: guardSwitch(false, "Deny reads of another checkout too."),
    blockUnparsableCommands: guardSwitch(false, "Deny shell commands that the guard cannot read."),
    blockPowershell: piSwitch("Deny PowerShell, which the guard cannot read."),
    confine: piSwitch("Deny every write and cd outside the workspace, but for temp folders and guard.allow."),
    allow: list("Folders outside the workspace that may be written.", addsEntry("loosens the guard"))
  },
  skipOverrides: list("Pi's tools that are not redirected into the worktree.", addsEntry("loosens the guard"))
};
var isSetting = (entry) => "kind" in entry;
function flatten(group, path = "") {
  return Object.entries(group).flatMap(
    ([name, entry]) => isSetting(entry) ? [[path + name, entry]] : flatten(entry, `${path}${name}.`)
  );
}
var SETTINGS = new Map(flatten(TABLE));
function settingsFrom(values) {
  const nest = (group, path) => Object.fromEntries(
    Object.entries(group).map(([name, entry]) => [
      name,
      isSetting(entry) ? values.get(path + name) ?? entry.initial : nest(entry, `${path}${name}.`)
    ])
  );
  return nest(TABLE, "");
}

// lib/state/settings-file.ts
var CLAUDE_KEYS = ["baseRef", "symlinkDirectories", "sparsePaths"];
function open(file) {
  try {
    const stats = ifPresent(() => (0, import_node_fs5.statSync)(file, { throwIfNoEntry: false }));
    if (!stats || !(stats.isFile() || stats.isDirectory())) return void 0;
    return { file, text: decode((0, import_node_fs5.readFileSync)(file)) };
  } catch (error) {
    throw new Refusal(`${file} cannot be read (${causeOf(error)})`, "Make it a readable file, or delete it.");
  }
}
var place = ({ file, text }, node) => placeOf(file, text, node.key?.start ?? node.start);
function wrong(source, node, subject, expected) {
  const written = source.text.slice(node.start, node.end).replace(/\s*[\r\n]\s*/g, " ");
  const shown = written.length > 60 ? `${written.slice(0, 57)}...` : written;
  return new Refusal(`${place(source, node)}: ${subject} must be ${expected}, not ${shown}`, "Correct the file.");
}
function check(source, node, subject, kind) {
  if (kind.item && Array.isArray(node.value)) {
    for (const child of node.children ?? []) check(source, child, `each entry of ${subject}`, kind.item);
  } else if (!kind.accepts(node.value)) {
    throw wrong(source, node, subject, kind.expected);
  } else if (String(node.value).includes("\uFFFD")) {
    throw new Refusal(`${place(source, node)}: ${subject} has bytes that are not UTF-8`, "Save the file as UTF-8.");
  }
}
function membersOf(source, node, path = "") {
  if (node && !isObject(node.value)) {
    throw wrong(source, node, path ? `"${path.slice(0, -1)}"` : "the settings", "an object in braces");
  }
  return (node?.children ?? []).map((child) => [path + child.key?.name, child]);
}
function unique(source, members) {
  const seen = /* @__PURE__ */ new Set();
  for (const [key, node] of members) {
    if (seen.has(key)) throw new Refusal(`${place(source, node)}: "${key}" is given twice`, "Keep one of them.");
    seen.add(key);
  }
  return members;
}
function assignment(source, node, key, written = key) {
  const setting2 = SETTINGS.get(key);
  if (!setting2) return [];
  check(source, node, `"${written}"`, setting2.kind);
  return [{ key, value: node.value, setting: setting2 }];
}
function unknownKey(key) {
  const leaf = (name) => name.slice(name.lastIndexOf(".") + 1);
  const keys = [...SETTINGS.keys()];
  const nearLeaf = closest(leaf(key), keys.map(leaf));
  const near = closest(key, [...keys, ...Object.keys(TABLE)]) ?? keys.find((known) => leaf(known) === nearLeaf);
  return `unknown key "${key}" is ignored.${near ? ` Did you mean "${near}"?` : ""}`;
}
function readOwnSettings(file, warnings) {
  const source = open(file);
  if (!source) return [];
  const top = unique(source, membersOf(source, parseJson(source.text, file, true)));
  const members = top.flatMap(
    ([key, node]) => Object.hasOwn(TABLE, key) && !SETTINGS.has(key) ? membersOf(source, node, `${key}.`) : [[key, node]]
  );
  return unique(source, members).flatMap(([key, node]) => {
    if (!SETTINGS.has(key) && key !== "$schema") warnings.push(printable(`${place(source, node)}: ${unknownKey(key)}`));
    return assignment(source, node, key);
  });
}
function readClaudeSettings(file) {
  const source = open(file);
  if (!source) return [];
  const top = membersOf(source, parseJson(source.text, file)).filter(([key]) => key === "worktree");
  const members = membersOf(source, unique(source, top)[0]?.[1], "worktree.");
  return unique(source, members).flatMap(([written, node]) => {
    const key = written.slice("worktree.".length);
    return CLAUDE_KEYS.includes(key) ? assignment(source, node, key, written) : [];
  });
}

// lib/state/trust.ts
var import_node_path10 = require("node:path");
var recordFile = (root) => (0, import_node_path10.join)(stateHome(), "trust", `${keyOf(realPath(root))}.json`);
var spelled = ({ key, value }) => `${key}=${JSON.stringify(value)}`;
function isTrusted(root, requests) {
  if (requests.length === 0) return true;
  const record = readRecord(recordFile(root));
  if (!record || !samePath(record.root, realPath(root))) return false;
  return requests.every((request) => record.allowed.includes(spelled(request)));
}

// lib/state/settings.ts
var DEFAULTS = settingsFrom(/* @__PURE__ */ new Map());
function readLayers(root, warnings) {
  const userClaude = (0, import_node_path11.join)(claudeHome(), "settings.json");
  const projectClaude = (0, import_node_path11.join)(root, ".claude", "settings.json");
  const layer = (file, owner, client) => ({
    file,
    owner,
    client,
    assignments: client ? readClaudeSettings(file) : readOwnSettings(file, warnings)
  });
  return [
    layer(userClaude, "user", true),
    // In the home folder the two are one file.
    ...projectClaude === userClaude ? [] : [layer(projectClaude, "project", true)],
    // A repository can commit this one too, whatever its name says.
    layer((0, import_node_path11.join)(root, ".claude", "settings.local.json"), "project", true),
    layer((0, import_node_path11.join)(configHome(), "config.json"), "user", false),
    layer((0, import_node_path11.join)(root, ".treekeep.json"), "project", false)
  ];
}
function merge(root, layers, trusted) {
  const values = /* @__PURE__ */ new Map();
  let requests = [];
  for (const { file, owner, client, assignments } of layers) {
    for (const { key, value, setting: setting2 } of assignments) {
      const below = values.get(key) ?? setting2.initial;
      const reason = owner === "project" ? setting2.risk?.(value, below, root) : void 0;
      const skip = reason !== void 0 && !trusted;
      if (reason) requests.push({ file: slashed((0, import_node_path11.relative)(root, file)), key, value, reason });
      if (Array.isArray(value) && (client || key === "caches")) {
        const added = skip ? value.filter((name) => key === "caches" && name.startsWith("!")) : value;
        const all = [...below, ...added];
        values.set(key, client ? [...new Set(all)] : all);
      } else if (!skip) {
        values.set(key, value);
        if (!reason) requests = requests.filter((request) => request.key !== key);
      }
    }
  }
  return { settings: settingsFrom(values), requests };
}
function loadSettings(root) {
  const warnings = [];
  const layers = readLayers(root, warnings);
  const { settings, requests } = merge(root, layers, true);
  if (isTrusted(root, requests)) return { settings, warnings, skipped: [] };
  const skipped = [...new Set(requests.map(({ key }) => key))];
  return { settings: merge(root, layers, false).settings, warnings, skipped };
}

// lib/system/stdio.ts
var import_node_fs6 = require("node:fs");
var MAX_INPUT = 64 * 1024 * 1024;
var INPUT_DEADLINE_MS = 5e3;
function pause() {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
}
function writeTo(fd, data) {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  for (let done = 0; done < bytes.length; ) {
    try {
      done += (0, import_node_fs6.writeSync)(fd, bytes, done);
    } catch (error) {
      if (errorCode(error) === "EAGAIN") pause();
      else if (["EPIPE", "ECONNRESET", "EOF", "EIO"].includes(errorCode(error) ?? "")) return;
      else throw error;
    }
  }
}
var print = (line2) => writeTo(1, `${line2}
`);
function unblockInput() {
  if ((0, import_node_fs6.fstatSync)(0).isFile()) return;
  try {
    const legacy = process;
    process.noDeprecation = true;
    new (legacy.binding("pipe_wrap")).Pipe(0).open(0);
  } catch {
    process.stdin.pause();
  }
}
function valueScanner() {
  let depth = 0;
  let quoted = false;
  let escaped = false;
  return (chunk) => {
    for (let i = 0; i < chunk.length; i++) {
      const byte = chunk[i];
      if (escaped) escaped = false;
      else if (byte === 34) quoted = !quoted;
      else if (quoted) escaped = byte === 92;
      else if (byte === 123 || byte === 91) depth++;
      else if ((byte === 125 || byte === 93) && --depth <= 0) return i + 1;
    }
    return void 0;
  };
}
function readJsonInput() {
  unblockInput();
  const deadline = Date.now() + INPUT_DEADLINE_MS;
  const scan = valueScanner();
  const chunks = [];
  const buffer = Buffer.allocUnsafe(65536);
  for (let total = 0, end; end === void 0; ) {
    let count2;
    try {
      count2 = (0, import_node_fs6.readSync)(0, buffer);
    } catch (error) {
      if (errorCode(error) === "EOF") break;
      if (errorCode(error) !== "EAGAIN") throw error;
      if (Date.now() > deadline) throw new Refusal("no whole JSON value came on standard input within 5 s");
      pause();
      continue;
    }
    if (count2 === 0) break;
    end = scan(buffer.subarray(0, count2));
    total += end ?? count2;
    if (total > MAX_INPUT) throw new Refusal("standard input is larger than 64 MiB");
    chunks.push(Buffer.from(buffer.subarray(0, end ?? count2)));
  }
  const text = Buffer.concat(chunks).toString().trim();
  if (!text)
    throw new Refusal("standard input is empty", "This program is a hook: it expects an agent's JSON payload.");
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal("standard input is not valid JSON");
  }
}

// lib/workspace/holders.ts
var import_node_fs9 = require("node:fs");
var import_node_path14 = require("node:path");

// lib/system/process.ts
var import_node_fs7 = require("node:fs");
var import_node_os3 = require("node:os");
function parseProcStat(stat) {
  const close = stat.lastIndexOf(")");
  const rest = stat.slice(close + 2).split(" ");
  const name = stat.slice(stat.indexOf("(") + 1, close);
  return { name, parent: Number(rest[1]), start: rest[19] ?? "", zombie: rest[0] === "Z" };
}
function parseProcessRow(row) {
  const [, parent, state, start, name] = /^(\d+) +(\S+) +(\d+|(?:\S+ +){4}\d{4}) +(.*)$/.exec(row.trim()) ?? [];
  if (!start || !name) return void 0;
  const zombie = state?.[0] === "Z";
  return { name: name.replace(/^.*\/|\.exe$/gi, ""), parent: Number(parent), start: start.replace(/ +/g, " "), zombie };
}
function askSystem(pid) {
  const script = `$p = Get-CimInstance Win32_Process -Filter 'ProcessId=${pid}'
    "$($p.ParentProcessId) R $($p.CreationDate.ToFileTimeUtc()) $($p.Name)"`;
  const [command2, ...args] = process.platform === "win32" ? ["powershell.exe", "-NoProfile", "-NonInteractive", "-Command", script] : ["/bin/ps", "-o", "ppid=", "-o", "state=", "-o", "lstart=", "-o", "comm=", "-p", String(pid)];
  const { execFileSync } = require("node:child_process");
  const env = { ...process.env, LC_ALL: "C", TZ: "UTC" };
  return execFileSync(command2, args, { env, encoding: "utf8", stdio: "pipe", timeout: 5e3, windowsHide: true });
}
var ANSWER_MS = 2e3;
var answers = /* @__PURE__ */ new Map();
function inspect(pid) {
  try {
    if (process.platform === "linux") return parseProcStat((0, import_node_fs7.readFileSync)(`/proc/${pid}/stat`, "utf8"));
    if (Date.now() - (answers.get(pid)?.at ?? 0) > ANSWER_MS)
      answers.set(pid, { info: parseProcessRow(askSystem(pid)), at: Date.now() });
    return answers.get(pid)?.info;
  } catch {
    return void 0;
  }
}
var FIRST_PID_NAMESPACE = "4026531836";
var host;
function thisHost() {
  if (host) return host;
  host = (0, import_node_os3.hostname)();
  try {
    const namespace = (0, import_node_fs7.readlinkSync)("/proc/self/ns/pid").replace(/\D/g, "");
    if (namespace !== FIRST_PID_NAMESPACE) host += `+${namespace}`;
  } catch {
  }
  return host;
}
var identify = (pid) => ({ host: thisHost(), pid, start: inspect(pid)?.start });
function isRunning({ pid, start }) {
  if (!Number.isInteger(pid) || pid <= 0) return false;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errorCode(error) !== "EPERM") return false;
  }
  const info = inspect(pid);
  return !info || !info.zombie && (!start || start === info.start);
}
var isYounger = (parent, child) => Number(parent?.start) > Number(child?.start);
function* ancestors() {
  const seen = /* @__PURE__ */ new Set();
  let child;
  for (let pid = process.ppid; pid > 0 && !seen.has(pid); pid = child?.parent ?? 0) {
    seen.add(pid);
    const info = inspect(pid);
    if (isYounger(info, child)) return;
    yield { pid, name: info?.name };
    child = info;
  }
}
function isSelfOrAncestor(pid) {
  if (pid === process.pid) return true;
  for (const ancestor of ancestors()) if (ancestor.pid === pid) return true;
  return false;
}
function callerPid() {
  for (const { pid, name = "" } of ancestors()) {
    if (!/^-?(sh|bash|dash|ash|zsh|ksh|fish|env|timeout|cmd|powershell|pwsh)$/i.test(name)) return pid;
  }
  return process.ppid;
}

// lib/system/mutex.ts
var import_node_fs8 = require("node:fs");
var import_node_path12 = require("node:path");
var UNSURE_CLAIM_MS = 60 * 60 * 1e3;
var held = /* @__PURE__ */ new Set();
var serial = 0;
function claim({ dir, key, files }, pid, start = "") {
  const file = (0, import_node_path12.join)(dir, [key, keyOf(thisHost()), pid, encodeURIComponent(start), serial++].join("@"));
  (0, import_node_fs8.closeSync)((0, import_node_fs8.openSync)(file, "w"));
  files.add(file);
  return file;
}
function shareMutexes(pid) {
  const start = held.size > 0 && process.platform === "linux" ? identify(pid).start : void 0;
  const claims = [...held].map((mutex) => claim(mutex, pid, start));
  return () => claims.forEach(removeFile);
}

// lib/workspace/model.ts
var import_node_path13 = require("node:path");
var storeOf = (commonDir) => (0, import_node_path13.join)(commonDir, "treekeep");
var ownDir = (gitDir) => (0, import_node_path13.join)(gitDir, "treekeep");
var memberFile = (gitDir) => (0, import_node_path13.join)(ownDir(gitDir), "member.json");
var workspaceFile = (stateDir) => (0, import_node_path13.join)(stateDir, "workspace.json");
var folderStates = () => (0, import_node_path13.join)(stateHome(), "workspaces");
var folderStateDir = (path) => (0, import_node_path13.join)(folderStates(), keyOf(path));
var flat = (name) => name.replaceAll("/", "+");
function projectOf(found) {
  const { commonDir } = found;
  const repository = found.path === commonDir ? repositoryOf(commonDir, knownRoot(commonDir)) : found;
  return { root: repository.path, store: storeOf(commonDir), repository };
}
function folderProject(root) {
  return { root, store: (0, import_node_path13.join)(stateHome(), "folders", keyOf(root)) };
}

// lib/workspace/holders.ts
var holderFile = (stateDir, host2, pid) => (0, import_node_path14.join)(stateDir, `holder-${keyOf(host2)}-${pid}.json`);
var holderFiles = (stateDir) => namesIn(stateDir).flatMap((name) => /^holder-.*\.json$/.test(name) ? (0, import_node_path14.join)(stateDir, name) : []);
var recordedHolders = ({ stateDir }) => holderFiles(stateDir).flatMap((file) => readRecord(file, ({ host: host2, pid, at }) => host2 && pid && at) ?? []);
function isLive(holder, workspace) {
  if (holder.host === thisHost()) return isRunning(holder);
  return Date.now() - Date.parse(holder.at) < loadSettings(workspace.project.root).settings.pruneAfterDays * DAY_MS;
}
var liveHolders = (workspace) => recordedHolders(workspace).filter((holder) => isLive(holder, workspace));
var isCaller = (pid, callerPid2) => pid === callerPid2 || isSelfOrAncestor(pid);
function otherHolders(workspace, callerPid2) {
  return liveHolders(workspace).filter(({ host: host2, pid }) => host2 !== thisHost() || !isCaller(pid, callerPid2));
}
function describeHolder({ kind, pid, host: host2, activity }) {
  return `${kind} (pid ${pid}${host2 === thisHost() ? "" : ` on ${host2}`}, ${activity})`;
}
var holderOf = ({ stateDir }, pid) => readRecord(holderFile(stateDir, thisHost(), pid));
function writeState(workspace, file, record) {
  if (!exists(workspace.stateDir)) (0, import_node_fs9.mkdirSync)(workspace.stateDir);
  updateRecord((0, import_node_path14.join)(workspace.stateDir, file), record);
}
function addHolder(workspace, agent, activity) {
  const id = identify(agent.pid);
  const before = holderOf(workspace, agent.pid);
  const holder = { ...id, ...agent, activity, at: now() };
  writeState(workspace, holderFile("", id.host, id.pid), holder);
  if (before && before.start === id.start) return false;
  for (const old of recordedHolders(workspace)) {
    if (old.host === id.host && !isRunning(old)) removeFile(holderFile(workspace.stateDir, old.host, old.pid));
  }
  return true;
}

// lib/workspace/locate.ts
var import_node_path16 = require("node:path");

// lib/git/strayed.ts
var import_node_path15 = require("node:path");
function namedBy(dir) {
  try {
    return gitDirOf(dir) ?? "";
  } catch {
    return "";
  }
}
function strayedTo({ path, gitDir, repository }) {
  if (statOf(path)?.isDirectory()) return void 0;
  const siblings = namesIn((0, import_node_path15.dirname)(path)).filter((name) => name[0] !== "." || name === (0, import_node_path15.basename)(path));
  const near = siblings.map((name) => (0, import_node_path15.join)((0, import_node_path15.dirname)(path), name)).find((dir) => samePath(namedBy(dir), gitDir));
  if (near) return realPath(near);
  const inside = path.split(import_node_path15.sep).map((_, index, names) => (0, import_node_path15.join)(repository.path, ...names.slice(index)));
  return inside.find((dir) => (0, import_node_path15.basename)(namedBy(dir)) === (0, import_node_path15.basename)(gitDir) && !exists(namedBy(dir)));
}

// lib/workspace/locate.ts
function registeredAt(commonDir, path) {
  const checkout = checkoutAt(path);
  if (checkout?.repository.commonDir === commonDir && isLinked(checkout) && isRegistered(checkout)) return checkout;
  return linkedWorktrees(repositoryOf(commonDir)).find((worktree) => samePath(worktree.path, path));
}
var withRecord = (checkout) => ({
  ...checkout,
  record: readRecord(memberFile(checkout.gitDir))
});
function innerMembers(path, record) {
  const found = record?.inner.flatMap((inner) => registeredAt(inner.commonDir, (0, import_node_path16.join)(path, inner.path)) ?? []);
  return found?.map(withRecord) ?? [];
}
function folderWorkspace(stateDir) {
  const record = readRecord(workspaceFile(stateDir));
  if (!record?.folder) return void 0;
  const { path, root } = record.folder;
  return {
    name: record.name,
    path,
    project: folderProject(root),
    stateDir,
    record,
    members: innerMembers(path, record)
  };
}
function standalone(member) {
  const { path, gitDir, repository } = member;
  return { name: (0, import_node_path16.basename)(path), path, project: projectOf(repository), stateDir: ownDir(gitDir), members: [member] };
}
function ownerOf(member, top) {
  const above = () => discover((0, import_node_path16.resolve)(member.repository.path, ".."))?.repository.commonDir;
  const parent = (commonDir) => commonDir ? registeredAt(commonDir, top) : void 0;
  const owner = folderWorkspace(folderStateDir(top)) ?? workspaceOfMaybe(parent(checkoutAt(top)?.repository.commonDir ?? above()));
  return owner?.members.some(({ gitDir }) => gitDir === member.gitDir) ? owner : void 0;
}
var workspaceOfMaybe = (checkout) => checkout && workspaceOf(checkout);
function requireInPlace(checkout) {
  if (isMangled(checkout.path)) throw new Refusal("at a path that is no UTF-8", "Rename it with `git worktree move`.");
  const place2 = strayedTo(checkout);
  if (!place2) return;
  const repair = `git -C ${shellQuote(checkout.repository.path)} worktree repair ${shellQuote(place2)}`;
  throw new Refusal(`now at ${place2}`, `Tell git with \`${repair}\`.`);
}
function workspaceOf(checkout) {
  try {
    requireInPlace(checkout);
    const member = withRecord(checkout);
    const alone = standalone(member);
    if (member.record?.top) return ownerOf(member, (0, import_node_path16.resolve)(member.path, member.record.top)) ?? alone;
    const record = readRecord(workspaceFile(alone.stateDir));
    return record ? { ...alone, name: record.name, record, members: [member, ...innerMembers(member.path, record)] } : alone;
  } catch (error) {
    return { ...standalone(checkout), problem: describe(error) };
  }
}
function workspaceAt(path) {
  const real = realPath(path);
  const found = discover(real);
  const top = found?.checkout;
  const below = (dir) => !top || !isWithin(top.path, dir);
  if (exists(folderStates())) {
    for (const dir of upward(real)) {
      const folder = below(dir) ? folderWorkspace(folderStateDir(dir)) : void 0;
      if (folder) return folder;
    }
  }
  const around = found && below(real) ? linkedWorktrees(found.repository) : [];
  const passed = around.filter((worktree) => isWithin(real, worktree.path) && below(worktree.path));
  const innermost = passed.sort((a, b) => b.path.length - a.path.length)[0];
  return workspaceOfMaybe(innermost ?? (top && isLinked(top) && isRegistered(top) ? top : void 0));
}

// lib/workspace/locks.ts
function parseLock(reason) {
  if (reason === void 0) return { kind: "none" };
  const [, pid, start] = /^claude (?:session|agent) .*\(pid (\d+)(?: start (.+))?\)$/.exec(reason) ?? [];
  if (pid) return { kind: "client", reason, pid: Number(pid), start: process.platform === "linux" ? start : void 0 };
  if (!reason.startsWith("treekeep")) return { kind: "foreign", reason };
  return {
    kind: ["automatic", "session"].find((pin) => reason.startsWith(`treekeep ${pin} `)) ?? "manual",
    reason
  };
}
var lockOf = (gitDir) => parseLock(lockReason(gitDir));
function othersLock(lock, isOwn) {
  if (lock.kind === "foreign") return `locked by another program (${lock.reason || "no reason given"})`;
  if (lock.kind !== "client" || !isRunning(lock) || isOwn(lock.pid)) return void 0;
  return `locked by a running Claude Code session (pid ${lock.pid})`;
}

// lib/workspace/obstacles.ts
var Obstacle = class extends Refusal {
};
var ownFor = (asker) => (pid) => asker !== "nobody" && isCaller(pid, asker);
var forceHint = (workspace) => `\`treekeep unpin ${shellQuote(workspace.name)} --force\``;
function occupant(workspace, asker) {
  const holders = asker === "nobody" ? liveHolders(workspace) : otherHolders(workspace, asker);
  const clients = workspace.members.map(({ gitDir }) => lockOf(gitDir)).filter(({ kind }) => kind === "client");
  const cause = holders.length > 0 ? `in use by ${holders.map(describeHolder).join(" and ")}` : clients.map((lock) => othersLock(lock, ownFor(asker))).find(Boolean);
  return cause ? new Obstacle(cause, `End that session, or run ${forceHint(workspace)}.`) : void 0;
}

// lib/workspace/places.ts
var import_node_path19 = require("node:path");

// lib/git/head.ts
var import_node_path18 = require("node:path");

// lib/git/run.ts
var import_node_os4 = require("node:os");
var import_node_path17 = require("node:path");

// lib/system/spawn.ts
var NotInstalled = class extends Refusal {
};
var Overdue = class extends Refusal {
};
var DRAIN_MS = 250;
var running = /* @__PURE__ */ new Set();
var interruption;
var childProcess = () => require("node:child_process");
function stop(child) {
  const signal = (name) => {
    if (child.pid === void 0) return;
    try {
      if (process.platform !== "win32") process.kill(-child.pid, name);
      else childProcess().spawnSync("taskkill", ["/pid", String(child.pid), "/t", "/f"], { windowsHide: true });
    } catch {
    }
  };
  signal("SIGTERM");
  const force = setTimeout(signal, 1e3, "SIGKILL");
  child.once("close", () => {
    clearTimeout(force);
    signal("SIGKILL");
  });
}
function run(command2, args, options) {
  const { cwd, env = userEnvironment(), input, timeoutMs, shell, onOutput } = options;
  return new Promise((resolve7, reject) => {
    if (interruption) return reject(new Refusal(`interrupted by ${interruption}`));
    const child = childProcess().spawn(command2, args, {
      cwd,
      env,
      shell,
      detached: process.platform !== "win32",
      windowsHide: true,
      stdio: [input === void 0 ? "ignore" : "pipe", "pipe", "pipe"]
    });
    child.on("error", (error) => {
      if (errorCode(error) !== "ENOENT") reject(error);
      else if (cwd && !exists(cwd)) reject(new Refusal(`the folder ${cwd} does not exist`));
      else reject(new NotInstalled(`${command2} was not found on PATH`, `Install ${command2}.`));
    });
    if (child.pid === void 0) return;
    const stdout = [];
    const stderr = [];
    let late = false;
    let unshare = () => {
    };
    let timer = setTimeout(() => {
      late = true;
      stop(child);
    }, timeoutMs);
    running.add(child);
    child.stdout?.on("data", onOutput ?? ((chunk) => stdout.push(chunk)));
    child.stderr?.on("data", onOutput ?? ((chunk) => stderr.push(chunk)));
    child.stdin?.on("error", () => {
    }).end(input);
    child.on("exit", () => {
      clearTimeout(timer);
      timer = setTimeout(setImmediate, DRAIN_MS, () => [child.stdout?.destroy(), child.stderr?.destroy()]);
    });
    child.on("close", (code, signal) => {
      clearTimeout(timer);
      running.delete(child);
      unshare();
      if (late) reject(new Overdue(`${command2} did not end within ${timeoutMs / 1e3} s`));
      else if (interruption) reject(new Refusal(`interrupted by ${interruption}`));
      else if (code === null) reject(new Refusal(`${command2} was ended by ${signal}`));
      else resolve7({ code, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() });
    });
    try {
      unshare = shareMutexes(child.pid);
    } catch {
    }
  });
}

// lib/git/run.ts
var GitError = class extends Refusal {
};
var OLDEST = [2, 39];
var DEADLINE_MS = 9 * 60 * 1e3;
var LEAKED = new RegExp(
  "^GIT_(ALTERNATE_OBJECT_DIRECTORIES|COMMON_DIR|CONFIG|DIR|DIFF_OPTS|GRAFT_FILE|IMPLICIT_WORK_TREE|INDEX_FILE|INTERNAL_SUPER_PREFIX|NAMESPACE|NO_REPLACE_OBJECTS|OBJECT_DIRECTORY|PREFIX|QUARANTINE_PATH|REFLOG_ACTION|REPLACE_REF_BASE|SHALLOW_FILE|WORK_TREE|\\w+_PATHSPECS)$"
);
var QUIET = { "core.hooksPath": import_node_os4.devNull, "core.fsmonitor": "false", "gc.auto": "0", "maintenance.auto": "false" };
function explicitSite(gitDir, path = gitDir) {
  return { path, gitDir, flags: [`--git-dir=${gitDir}`, `--work-tree=${path}`] };
}
function cleanEnvironment() {
  return Object.fromEntries(Object.entries(userEnvironment()).filter(([name]) => !LEAKED.test(name)));
}
async function runGit(site, args, options = {}) {
  const { input, expect = [0], timeoutMs = DEADLINE_MS, encoding = "utf8", hooks } = options;
  const config = Object.entries({ ...hooks ? {} : QUIET, ...options.config });
  const fixed = { LC_ALL: "C", GIT_OPTIONAL_LOCKS: "0", GIT_CEILING_DIRECTORIES: (0, import_node_path17.dirname)(site.path) };
  const env = { ...cleanEnvironment(), GIT_TERMINAL_PROMPT: "0", ...hooks ? {} : fixed, ...options.env };
  if (process.platform === "win32") config.push(["core.longpaths", "true"]);
  const flags = [...config.flatMap(([key, value]) => ["-c", `${key}=${value}`]), ...site.flags ?? []];
  const bytes = typeof input === "string" ? Buffer.from(input, encoding) : input;
  const { code, stdout, stderr } = await run("git", [...flags, ...args], {
    cwd: site.path,
    env,
    input: bytes,
    timeoutMs
  });
  if (expect.includes(code)) return { code, output: stdout.toString(encoding), stderr };
  await requireGit();
  throw new GitError(`git ${args[0]} failed in ${site.path}: ${stderr.trim().slice(-1e3) || `exit ${code}`}`);
}
async function gitLine(site, args, options) {
  const { code, output } = await runGit(site, args, { expect: [0, 1], ...options });
  return code === 0 ? output.replace(/\n$/, "") : void 0;
}
var checked;
function requireGit() {
  checked ??= run("git", ["--version"], { cwd: (0, import_node_path17.dirname)(process.execPath), timeoutMs: 3e4 }).then(({ stdout }) => {
    const [version2 = "of unknown version", major, minor] = /(\d+)\.(\d+)\S*/.exec(stdout.toString()) ?? [];
    if (Number(major) > OLDEST[0] || Number(major) === OLDEST[0] && Number(minor) >= OLDEST[1]) return version2;
    throw new Refusal(`git ${version2} is too old`, `Install git ${OLDEST.join(".")} or later.`);
  });
  return checked;
}

// lib/git/head.ts
var usesReftable = (repository) => exists((0, import_node_path18.join)(repository.commonDir, "reftable"));
var shortName = (ref2) => ref2.replace(/^refs\/(heads|remotes|tags)\//, "");
function headInFile(gitDir) {
  const text = readText((0, import_node_path18.join)(gitDir, "HEAD"))?.trim() ?? "";
  return text.startsWith("ref: ") ? { branch: shortName(text.slice(5)) } : { detachedAt: text };
}
async function readHead({ gitDir, repository }) {
  if (usesReftable(repository)) {
    const site = explicitSite(gitDir);
    const ref2 = await gitLine(site, ["symbolic-ref", "-q", "HEAD"]);
    return ref2 ? { branch: shortName(ref2) } : { detachedAt: await gitLine(site, ["rev-parse", "-q", "--verify", "HEAD"]) };
  }
  return headInFile(gitDir);
}

// lib/workspace/places.ts
var CLAUDE_DIR = "{root}/.claude/worktrees/{name}";
function placeAsWritten(template2, { root }, name, branch) {
  const values = { root, parent: (0, import_node_path19.dirname)(root), repo: (0, import_node_path19.basename)(root).replace(/(.)\.git$/, "$1"), name, branch };
  const filled = expandHome(template2).replace(
    /\{(root|parent|repo|name|branch)\}/g,
    (_, key) => values[key]
  );
  return (0, import_node_path19.resolve)(root, filled);
}
function placeFrom(template2, project, name, branch) {
  const path = placeAsWritten(template2, project, name, branch);
  return (0, import_node_path19.join)(realPath((0, import_node_path19.dirname)(path)), (0, import_node_path19.basename)(path));
}
async function isAtExpectedPlace(workspace, settings) {
  const [first] = workspace.members;
  const branch = first && (await readHead(first)).branch;
  if (!branch) return false;
  const { branchPrefix, dir = CLAUDE_DIR, approve } = settings;
  const names = [branch, ...branch.startsWith(branchPrefix) ? [branch.slice(branchPrefix.length)] : []];
  const dashed = (text) => text.replaceAll("/", "-");
  const places = names.flatMap((name) => [
    placeFrom(dir, workspace.project, flat(name), flat(branch)),
    ...approve.dirs.map((template2) => placeFrom(template2, workspace.project, dashed(name), dashed(branch)))
  ]);
  return places.some((place2) => samePath(place2, workspace.path));
}

// lib/agents/hook.ts
var import_node_path20 = require("node:path");

// package.json
var version = "0.1.0";

// lib/agents/hook.ts
var textOf = (value) => typeof value === "string" && value ? value : void 0;
var fieldOf = (value, key) => isObject(value) ? value[key] : void 0;
function required(payload, key) {
  const value = textOf(payload[key]);
  if (!value || value.includes("\0")) throw new Refusal(`the hook's input has no usable "${key}"`);
  return value;
}
function requiredPath(payload, key) {
  const path = required(payload, key);
  if (!(0, import_node_path20.isAbsolute)(path)) throw new Refusal(`"${key}" in the hook's input is no absolute path`);
  return path;
}
function agentKind() {
  const at = process.argv.indexOf("--agent");
  return at > 0 && process.argv[at + 1] || "claude";
}
function declaredPid() {
  const pid = Number(process.env.CLAUDE_PID);
  return agentKind() === "claude" && isRunning({ pid }) ? pid : void 0;
}
function agentOf(payload) {
  const pid = declaredPid() ?? callerPid();
  return { pid, kind: agentKind(), session: textOf(payload.session_id) ?? `process-${pid}` };
}
async function runHook(hook) {
  let payload;
  const fail = (error) => {
    log("error", textOf(payload?.cwd), `${hook.name}: ${describe(error)}`);
    process.exit(hook.onError(describe(error), payload));
  };
  process.on("uncaughtException", fail);
  try {
    if (process.argv[2] === "--help")
      return print(`${hook.name}: ${hook.summary}
It reads an agent's JSON payload on standard input.`);
    if (process.argv[2] === "--version") return print(`treekeep ${version}`);
    process.chdir((0, import_node_path20.parse)(process.execPath).root);
    const input = readJsonInput();
    if (!isObject(input)) throw new Refusal("the hook's input is no JSON object");
    payload = input;
    process.exit(await hook.run(payload) ?? 0);
  } catch (error) {
    fail(error);
  }
}

// lib/agents/claude/approve-hook.ts
var ALLOW = { hookSpecificOutput: { hookEventName: "PermissionRequest", decision: { behavior: "allow" } } };
function isTrusted2({ commonDir, path }, cwd, { approve }) {
  if (discover(process.env.CLAUDE_PROJECT_DIR || cwd)?.repository.commonDir === commonDir) return true;
  return approve.roots.some((root) => isWithin(path, realPath((0, import_node_path21.resolve)(path, expandHome(root))))) || wasPrompted(commonDir);
}
async function reasonToAsk(cwd, path, agent) {
  const repository = discover(cwd)?.repository;
  const workspace = workspaceAt(path);
  const member = workspace?.members.find((one) => samePath(one.path, path) && presenceOf(one) === "present");
  if (!workspace || !member || member.repository.commonDir !== repository?.commonDir)
    return "no linked worktree of this repository";
  const { settings } = loadSettings(workspace.project.root);
  if (!isTrusted2(repository, cwd, settings)) return "the repository may not be trusted";
  if (!await isAtExpectedPlace(workspace, settings)) return "not where dir or approve.dirs puts its branch";
  return occupant(workspace, agent.pid)?.message;
}
function markWaiting(cwd, agent) {
  for (const path of readSession(agent.session)?.held ?? [cwd]) {
    const workspace = workspaceAt(path);
    if (workspace && holderOf(workspace, agent.pid)) addHolder(workspace, agent, "waiting");
  }
}
var approveHook = {
  name: "approve-enter",
  summary: "allows entry into a worktree of the session's repository that is at its expected place",
  async run(payload) {
    const cwd = requiredPath(payload, "cwd");
    const agent = agentOf(payload);
    const asked = payload.tool_name === "EnterWorktree" && textOf(fieldOf(payload.tool_input, "path"));
    if (asked) {
      const path = realPath((0, import_node_path21.resolve)(cwd, asked));
      const reason = await reasonToAsk(cwd, path, agent);
      log("approve", path, reason ? `left to the user: ${reason}` : "entry allowed");
      if (!reason) return void print(JSON.stringify(ALLOW));
    }
    markWaiting(cwd, agent);
  },
  onError: () => 0
};

// hooks/approve-enter.ts
runHook(approveHook);
