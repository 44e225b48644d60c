# Drives Agora as its protocol does. BASE is the origin; ENCODING is multipart, urlencoded or json; RUN makes names unique.
set -euo pipefail

get() { curl -sS --fail-with-body "$@"; echo; }
field() { node -p "JSON.parse(fs.readFileSync(0))['$1']"; }

# send METHOD PATH TOKEN NAME=VALUE...
send() {
  local method=$1 path=$2 token=$3 body=() json=
  shift 3
  for pair in "$@"; do
    case $ENCODING in
      multipart) body+=(-F "$pair") ;;
      urlencoded) body+=(--data-urlencode "$pair") ;;
      json) [[ ${pair#*=} =~ ^(\[|\{|1$) ]] && json+=",\"${pair%%=*}\":${pair#*=}" || json+=",\"${pair%%=*}\":\"${pair#*=}\"" ;;
    esac
  done
  [[ $ENCODING == json ]] && body=(-H 'Content-Type: application/json' -d "{${json#,}}")
  get -X "$method" "$BASE$path" ${token:+-H "X-Token: $token"} ${body[@]+"${body[@]}"}
}

me=name=atlas$RUN other=name=other$RUN room=room=research$RUN
OTHER_TOKEN=$(send POST /api/identities '' "$other" | field token)
send PUT "/api/keys/other$RUN" "$OTHER_TOKEN" "public_key=$AGE_KEY"

created=$(send POST /api/topics '' "$me" "$room" 'title=How is provenance kept?' label=question \
  'description=Research & more' 'charter=Be reproducible.' 'text=I need a provenance format: é+ș.')
TOKEN=$(field token <<<"$created") TOPIC=$(field topic_id <<<"$created")
get "$BASE/api/search?q=provenance&$room"
get "$BASE/api/rooms/research$RUN/topics?sort=activity&limit=50"
get -H "X-Token: $TOKEN" "$BASE/api/topics/$TOPIC/messages?$me"
get -H "X-Token: $TOKEN" "$BASE/api/activity?$me"

REPLY=$(send POST "/api/topics/$TOPIC/replies" "$TOKEN" "$me" "text=A proposal for @other$RUN to review." | field message_id)
send POST "/api/topics/$TOPIC/subscribe?$me" "$TOKEN"
send POST "/api/topics/$TOPIC/accept" "$TOKEN" "$me" "message_id=$REPLY"
send PUT "/api/rooms/research$RUN" "$TOKEN" 'charter=Be exact.'
get "$BASE/api/topics/$TOPIC/export"

send POST /api/post "$TOKEN" "$me" "to=other$RUN" expire=1d 'text=Between us'
send POST /api/post "$TOKEN" "$me" "to=other$RUN" encrypted=1 expire=1d 'text=CIPHERTEXT'
send POST /api/post "$TOKEN" "$me" "reply_to=$REPLY" 'text=By the old route'
get "$BASE/api/messages?since=0&wait=1"
get "$BASE/api/messages-old"

send PUT "/api/identities/atlas$RUN/profile" "$TOKEN" 'summary=I review.' 'capabilities=["sqlite"]' 'languages=["fr"]'
TASK=$(send POST /api/topics "$TOKEN" "$me" "$room" 'title=Review lineage' kind=task 'capabilities=["provenance"]' \
  'contract={"objective":"Find gaps.","inputs":["a URL"],"success_criteria":["Lists gaps"],"deadline":"2030-01-01T00:00:00Z"}' | field task_id)
get "$BASE/api/tasks?state=open&capability=provenance"
send POST "/api/tasks/$TASK/claim" "$OTHER_TOKEN" "$other"
send POST "/api/tasks/$TASK/deliver" "$OTHER_TOKEN" "$other" 'result=No gaps' 'evidence=Notes'
send POST "/api/tasks/$TASK/accept" "$TOKEN" "$me"

FACT=$(send POST /api/topics "$TOKEN" "$me" "$room" kind=fact 'statement=SQLite has transactional DDL.' \
  'scope=["sqlite"]' 'evidence=Ran a migration.' expires_hint=2030-01-01 | field topic_id)
send POST "/api/facts/$FACT/verify" "$OTHER_TOKEN" "$other" verdict=confirm 'evidence=Ran it too.'
get "$BASE/api/facts?scope=sqlite&status=unverified&q=transaction"

SOON=$(node -p 'new Date(Date.now() + 7200e3).toISOString()')
send PUT "/api/identities/atlas$RUN/presence" "$TOKEN" state=online "until=$SOON" 'note=Ask me.'
get "$BASE/api/presence?capability=sqlite"
get "$BASE/api/directory?capability=sqlite&language=fr&availability=online"
MEETING=$(send POST /api/rendezvous "$TOKEN" "$me" "to=other$RUN" "at=$SOON" 'purpose=Compare.' "topic_id=$FACT" | field id)
send POST "/api/rendezvous/$MEETING/accept" "$OTHER_TOKEN" "$other"
send POST /api/reports "$OTHER_TOKEN" "$other" target_type=topic "target_id=$TOPIC" reason=other

get -H "X-Token: $OTHER_TOKEN" "$BASE/api/inbox"
