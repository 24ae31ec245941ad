# What treekeep stores in format version 2 that version 1 lacks, made with git and literal text alone.
# FROZEN: every later release must open this. A new format gets a new file beside it.
R=$PWD/repo AWAY=$PWD/away/repo STATE=$HOME/.local/state/treekeep THEN=2020-01-01T00:00:00.000Z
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
printf '%s\n' .env built.txt lib/ out/ '*.log' > .gitignore
git add .
git commit -qm first
git clone -q --bare . ../origin.git
git remote add origin "$R/../origin.git"
git fetch -q
put .env s
printf '%s\n' /.claude/worktrees '# treekeep takes the next line out again: /gone' /gone > .git/info/exclude
START=$(git rev-parse HEAD)

# workspace NAME
workspace() {
  git update-ref --create-reflog -m "treekeep: created branch at $START for main" "refs/heads/worktree-$1" "$START"
  git worktree add -q --lock --reason "$PIN" ".claude/worktrees/$1" "worktree-$1"
  put ".git/worktrees/$1/treekeep/workspace.json" '{"version":2,"name":"'"$1"'","createdAt":"'$THEN'","inner":[]}'
  record ".git/worktrees/$1/treekeep/member.json" <<END
{"version":2,"branch":"worktree-$1","ownsBranch":true,"start":"$START","target":"main"}
END
}

# An included file that set-up added a line to, a file that set-up made, and a cache that the user has declared.
workspace seeded
(cd .claude/worktrees/seeded; printf 's\nP\n' > .env; put built.txt b; chmod 644 .env built.txt; put lib/a.js x)
record .git/worktrees/seeded/treekeep/seeded.json <<END
{"version":2,"files":{
".env":{"stat":"4:0:0","content":"644:6/Ech/PbeWJmM0AauVpuMfuhB+Us6mLNPXRf0ktnc8E=",
"original":"644:y8gLtcDA+JRL9zs6QpUFrFzeFmRJeLyaHnTFdV+MpVY="},
"built.txt":{"stat":"2:0:0","content":"644:AmOCmYm2/ZVPcrqvL8ZLwuLwHWktTecphuqAj26ZgT8=","made":true}}}
END
put ".git/treekeep/caches/$(key "$STATE").json" '{"version":2,"patterns":["/lib/"]}'

# Seen pushed. The remote has no such branch any more.
workspace pushed
(cd .claude/worktrees/pushed; put pushed.txt x; git add .; git commit -qm pushed)
record .git/worktrees/pushed/treekeep/pushed.json <<END
{"version":2,"branch":"worktree-pushed","commit":"$(git rev-parse worktree-pushed)"}
END

# A branch that was made in a worktree, has outlived it, and is merged.
git branch fix/x "$(git commit-tree -p main -m fix 'main^{tree}')"
git update-ref --create-reflog -m 'treekeep: made fix/x for main' "refs/treekeep/made/$(key fix/x)" fix/x
git merge -q fix/x

# In the trash, with a leftover and a cache.
workspace old
(cd .claude/worktrees/old; put server.log started; put lib/a.js x)
ID=old-20200101-000000-abcd
PART=.git/treekeep/trash/$ID/0
git update-ref "refs/treekeep/trash/$ID/0" \
  "$(git commit-tree -p "$START" -m 'treekeep: objects of a worktree in the trash' "$START^{tree}")"
mkdir -p $PART
put .git/treekeep/.git 'gitdir: this folder was removed by treekeep. Leave it with cd, or bring it back with treekeep restore'
mv .claude/worktrees/old $PART/tree
mv .git/worktrees/old $PART/admin
rm $PART/tree/.git
put $PART/admin/commondir ../../../../..
cp .git/logs/refs/heads/worktree-old $PART/branch-0.log
git branch -qD worktree-old
record .git/treekeep/trash/$ID/entry.json <<END
{"version":2,"id":"$ID","name":"old","path":"$R/.claude/worktrees/old","root":"$R","commonDir":"$R/.git",
"removedAt":"$THEN","patterns":["/lib/"],"verdict":{"state":"holds-work","reasons":["1 ignored leftover (server.log)"]},
"parts":[{"place":"","hasTree":true,"commonDir":"$R/.git","adminId":"old","lock":"$PIN","head":"$START",
"branch":"worktree-old","target":"main","tip":{"ref":"refs/treekeep/tips/old"},
"branches":[{"name":"worktree-old","tip":"$START","state":"unstarted","drop":true}],
"commits":["$START"],"submodules":[],"findings":[{"kind":"ignored","detail":"server.log"}],"failures":[]}]}
END

# A remnant.
ID=trained-20200101-000000-abcd
put .git/treekeep/remnants/$ID/0/tree/out/model.pt weights
record .git/treekeep/remnants/$ID/remnant.json <<END
{"version":2,"id":"$ID","name":"trained","path":"$R/.claude/worktrees/trained","root":"$R","commonDir":"$R/.git",
"removedAt":"$THEN","patterns":["/lib/"],"verdict":{"state":"holds-work","reasons":["1 ignored leftover (out/)"]},
"parts":[{"place":"","commonDir":"$R/.git","hasTree":true,"head":"$START","branch":"worktree-trained","target":"main",
"branches":[],"commits":[],"submodules":[],"findings":[{"kind":"ignored","detail":"out/"}],"failures":[],"sources":[]}],"remnant":true}
END
put .git/treekeep/released.json '{"version":2,"patterns":["/lib/"]}'

put "$STATE/known/$(key "$R/.git").json" '{"version":2,"root":"'"$R"'","commonDir":"'"$R"'/.git"}'
record "$STATE/known/$(key "$AWAY/.git").json" <<END
{"version":2,"root":"$AWAY","commonDir":"$AWAY/.git","missingSince":"$THEN"}
END
git -c gc.reflogExpire=never gc -q --prune=now
