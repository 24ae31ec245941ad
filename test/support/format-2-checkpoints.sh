# Checkpoints in format version 2, made with git, gzip and literal text alone.
# FROZEN: every later release must open this. A new format gets a new file beside it.
git init -q repo
cd repo
echo hello > README.md
git add .
git commit -qm first
git branch worktree-old
HEAD=$(git rev-parse HEAD) DIR=.git/treekeep/checkpoints/old-20200101-000000-abcd
mkdir -p $DIR/blobs

# blob SUFFIX FILTER, with the content on standard input
blob() { cat > content; id=$(git hash-object content); $2 < content > $DIR/blobs/$id$1; rm content; echo $id; }
ENV=$(echo TOKEN=1 | blob '' cat)
LINK=$(printf README.md | blob '' cat)
LOG=$(head -c 70000 /dev/zero | blob .gz gzip)
ABOUT='"version":2,"name":"old","path":".claude/worktrees/old","staged":[],"skipped":[],"stashed":[],"dropped":[],"storeBytes":0,
"parts":[{"place":"","commonDir":".git","head":"'$HEAD'","branch":"worktree-old","target":"main"}]'

cat > $DIR/1.json <<END
{$ABOUT,"id":"1","at":"2020-01-01T00:00:00.000Z","lost":[],"deleted":["README.md"],"folders":[{"path":"private","mode":448}],
"files":[{"path":"private/.env","blob":"$ENV","size":8,"mode":33152},{"path":"link","blob":"$LINK","size":9,"mode":41471},
{"path":"large.log","blob":"$LOG","size":70000,"mode":33188}]}
END
cat > $DIR/2.json <<END
{$ABOUT,"id":"2","follows":"1","at":"2020-01-02T00:00:00.000Z","gone":true,"lost":["large.log","link","private/.env"],
"deleted":[],"folders":[],"files":[]}
END
