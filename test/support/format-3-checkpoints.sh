# Checkpoints in format version 3, made with git, node and literal text alone.
# FROZEN: every later release must open this. A new format gets a new file beside it.
git init -q repo
cd repo
echo hello > README.md
git add .
git commit -qm first
HEAD=$(git rev-parse HEAD) TOP=$(pwd -P)
KEY=$(node -e 'let hash = 0xcbf29ce484222325n
const path = process.argv[1]
for (const byte of Buffer.from(process.platform === "linux" ? path : path.toLowerCase()))
  hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n)
console.log("_git-" + hash.toString(16))' "$TOP/.git")
PROJECT=$HOME/.local/state/treekeep/checkpoints/$KEY ID=repo-20200101-000000-abcd
DIR=$PROJECT/$ID
mkdir -p "$DIR/blobs" "$DIR/steps"
echo '{"version":3,"root":"'$TOP'","anchor":"'$TOP'/.git","stamp":"1","origin":"'$HEAD'"}' > "$PROJECT/project.json"
echo '{"version":3,"id":"'$ID'"}' > "$PROJECT/checkpoints.json"

blob() { cat > content; id=$(git hash-object content); mv content "$DIR/blobs/$id"; echo $id; }
ENV='{"path":"private/.env","blob":"'$(echo TOKEN=1 | blob)'","size":8,"mode":33152,"ignored":true}'
EDIT='{"path":"README.md","blob":"'$(echo edited | blob)'","size":7,"mode":33188,"by":"edit"}'
STASHED='{"path":"stashed","blob":"'$(echo stashed | blob)'","size":8,"mode":33188}'
PART='{"place":"","commonDir":".git","head":"'$HEAD'","branch":"main"}'
state() { echo '{"name":"repo","path":"","parts":['$PART'],"skipped":[],"staged":[],"deleted":[],"files":['$1'],"folders":['$2']}'; }
FOLDER='{"path":"private","mode":448}'
TURN='"session":"one","turn":"2020-01-01T00:01:00.000Z","prompt":"Tidy up"'

cat > "$DIR/steps/1.json" <<END
{"version":3,"id":"1","at":"2020-01-01T00:00:00.000Z","by":"hand","cause":"by hand","turn":"2020-01-01T00:00:00.000Z",
"was":$(state),"now":$(state "$ENV" "$FOLDER"),"fileCount":1,"changed":[],"lost":[],"dropped":[],"written":1}
END
echo '{"version":3,"id":"1","state":'$(state "$ENV" "$FOLDER")'}' > "$DIR/state.json"
cat > "$DIR/steps/2.json" <<END
{"version":3,"id":"2","follows":"1","at":"2020-01-01T00:02:00.000Z","by":"edit","cause":"Edit README.md",$TURN,
"was":$(state),"now":$(state "$EDIT"),"fileCount":2,"changed":["README.md"],"edited":["README.md"],"lost":[],"dropped":[],"written":2}
END
cat > "$DIR/steps/3.json" <<END
{"version":3,"id":"3","follows":"2","at":"2020-01-01T00:03:00.000Z","by":"command","cause":"sh wipe.sh",$TURN,
"was":$(state "$ENV,$EDIT" "$FOLDER"),"now":$(state),"fileCount":0,"changed":["README.md","private/.env"],
"lost":["README.md","private/.env","stashed"],"stashed":[{"entry":"$HEAD","part":$PART,"files":[$STASHED]}],"dropped":[],"written":3}
END
