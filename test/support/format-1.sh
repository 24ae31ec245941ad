# What treekeep stores in format version 1, made with git and literal text alone.
# FROZEN: every later release must open this. A new format gets a new file beside it.
R=$PWD/repo F=$PWD/folder STATE=$HOME/.local/state/treekeep THEN=2020-01-01T00:00:00.000Z
PIN='treekeep automatic pin (lift with: treekeep unpin)'
export GIT_AUTHOR_DATE='1577836800 +0000' GIT_COMMITTER_DATE='1577836800 +0000'

put() { mkdir -p "$(dirname "$1")"; printf '%s\n' "$2" > "$1"; }
record() { put "$1" "$(cat)"; }
key() {
  node -p 'let hash = 14695981039346656037n, text = process.argv[1];
    if (process.platform === "darwin") text = text.toLowerCase();
    for (const byte of Buffer.from(text)) hash = ((hash ^ BigInt(byte)) * 1099511628211n) % 2n ** 64n;
    path.basename(text).replace(/[^\w-]/g, "_") + "-" + hash.toString(16)' "$1"
}

git init -q "$R"
cd "$R"
put README.md hello
put .gitignore .env
put .treekeep.json '{"setup":["echo trusted > ran.txt"]}'
git add .
git commit -qm first
put .git/info/exclude /.claude/worktrees
START=$(git rev-parse HEAD)

# workspace NAME LOCK
workspace() {
  git update-ref --create-reflog -m "treekeep: created branch at $START for main" "refs/heads/worktree-$1" "$START"
  git worktree add -q --lock --reason "$2" ".claude/worktrees/$1" "worktree-$1"
  put ".git/worktrees/$1/treekeep/workspace.json" '{"version":1,"name":"'"$1"'","createdAt":"'$THEN'","inner":[]}'
  record ".git/worktrees/$1/treekeep/member.json" <<END
{"version":1,"branch":"worktree-$1","ownsBranch":true,"start":"$START","target":"main"}
END
}

# Finished, with a seeded file and a holder that fell silent long ago.
workspace finished "$PIN"
put .claude/worktrees/finished/.env s
chmod 644 .claude/worktrees/finished/.env
record .git/worktrees/finished/treekeep/seeded.json <<END
{"version":1,"files":{".env":{"stat":"2:0:0","content":"644:y8gLtcDA+JRL9zs6QpUFrFzeFmRJeLyaHnTFdV+MpVY="}}}
END
put .git/worktrees/finished/treekeep/used.json '{"version":1,"at":"'$THEN'"}'
record ".git/worktrees/finished/treekeep/holder-$(key far)-7.json" <<END
{"version":1,"host":"far","pid":7,"start":"1","kind":"claude","session":"s","activity":"waiting","at":"$THEN"}
END

# Pinned by hand, and set up, with a slot.
workspace kept 'treekeep manual pin (lift with: treekeep unpin)'
put .git/worktrees/kept/treekeep/setup.json '{"version":1,"searchPath":"/usr/bin:/bin","ran":true}'
put .git/worktrees/kept/treekeep/slot.json '{"version":1,"slot":7}'
put "$STATE/slots/7@$(key "$R/.git/worktrees/kept/treekeep").json" '{"version":1,"stateDir":"'"$R"'/.git/worktrees/kept/treekeep"}'

# A saved tip that is all that is left of its branch.
git update-ref refs/treekeep/tips/lost "$(git commit-tree -p main -m 'on a lost branch' "$(git mktree </dev/null)")"

# In the trash, with a staged change and an ignored file. Its branch went with it.
workspace old "$PIN"
(cd .claude/worktrees/old; put README.md staged; git add README.md; put README.md edited; put .env secret)
ID=old-20200101-000000-abcd
PART=.git/treekeep/trash/$ID/0
HELD=$(printf '040000 tree %s\tstage0\n' "$(git -C .claude/worktrees/old write-tree)" | git mktree)
git update-ref "refs/treekeep/trash/$ID/0" "$(git commit-tree -p main -m 'treekeep: objects of a worktree in the trash' "$HELD")"
mkdir -p $PART
mv .claude/worktrees/old $PART/tree
mv .git/worktrees/old $PART/admin
rm $PART/tree/.git
put $PART/admin/commondir ../../../../..
cp .git/logs/refs/heads/worktree-old $PART/branch-0.log
git branch -qD worktree-old
record .git/treekeep/trash/$ID/entry.json <<END
{"version":1,"id":"$ID","name":"old","path":"$R/.claude/worktrees/old","root":"$R","commonDir":"$R/.git",
"removedAt":"$THEN","verdict":{"state":"holds-work","reasons":["1 staged change (README.md)"]},
"parts":[{"place":"","hasTree":true,"commonDir":"$R/.git","adminId":"old","lock":"$PIN","head":"$START",
"branch":"worktree-old","target":"main","tip":{"ref":"refs/treekeep/tips/old"},
"branches":[{"name":"worktree-old","tip":"$START","state":"unstarted","drop":true}],
"commits":["$START"],"submodules":[],"findings":[{"kind":"staged","detail":"README.md"}],"failures":[]}]}
END

# A creation that was killed once it had made its branch.
git branch worktree-cut
record ".git/treekeep/intents/$(key cut).json" <<END
{"version":1,"op":"create","name":"cut","path":"$R/.claude/worktrees/cut","isNew":true,
"members":[{"path":"$R/.claude/worktrees/cut","commonDir":"$R/.git","branch":"worktree-cut","from":"$START"}]}
END

# A workspace of a plain folder.
TOP=$F/.claude/worktrees/both
git clone -q . "$F/api"
git -C "$F/api" worktree add -q --lock --reason "$PIN" -b worktree-both "$TOP/api"
record "$F/api/.git/worktrees/api/treekeep/member.json" <<END
{"version":1,"branch":"worktree-both","ownsBranch":true,"start":"$START","target":"main","top":".."}
END
record "$STATE/workspaces/$(key "$TOP")/workspace.json" <<END
{"version":1,"name":"both","createdAt":"$THEN","folder":{"path":"$TOP","root":"$F"},
"inner":[{"path":"api","commonDir":"$F/api/.git"}]}
END
mkdir -p "$STATE/folders/$(key "$F")"

put "$STATE/known/$(key "$R/.git").json" '{"version":1,"root":"'"$R"'","commonDir":"'"$R"'/.git"}'
put "$STATE/known/$(key "$F").json" '{"version":1,"root":"'"$F"'"}'
record "$STATE/trust/$(key "$R").json" <<END
{"version":1,"root":"$R","at":"$THEN","allowed":["setup=[\\"echo trusted > ran.txt\\"]"]}
END
put "$STATE/log.jsonl" '{"version":1,"at":"'$THEN'","event":"remove","path":"'"$R"'","message":"an early line"}'
git -c gc.reflogExpire=never gc -q --prune=now
