#!/usr/bin/env bash
# Serves template.yaml with `sam local start-api`, over DynamoDB Local in Docker.
# Arguments go to `sam local start-api`. Games are lost when it stops.
set -euo pipefail

fail() {
  echo "sam-local: $*" >&2
  exit 1
}

for tool in docker sam go make curl; do
  command -v "$tool" >/dev/null || fail "$tool is not installed. 'make stack' needs neither Docker nor SAM."
done
docker info >/dev/null 2>&1 || fail "no Docker engine answers. Start one, or use 'make stack', which needs none."

cd "$(dirname "$0")/../.."
work=$(mktemp -d)
name=parlor-sam-local-$$
sweeper=

clean_up() {
  set +e
  if [[ -n $sweeper ]]; then
    kill "$sweeper" 2>/dev/null
    wait "$sweeper"
  fi
  docker rm --force "$name" >/dev/null 2>&1
  docker network rm "$name" >/dev/null 2>&1
  rm -rf "$work"
}
trap clean_up EXIT
trap 'exit 130' INT TERM

# await WHAT COMMAND... tries the command for a minute.
await() {
  for _ in {1..300}; do
    "${@:2}" && return
    sleep 0.2
  done
  fail "$1 did not start."
}

table_is_ready() {
  grep -qs listening "$work/sweeper.log" && return
  kill -0 "$sweeper" 2>/dev/null || fail "the table was not made: $(cat "$work/sweeper.log")"
  return 1
}

# SAM hands the shell's credentials and settings to the functions, so give it none that are real.
unset "${!AWS_@}" "${!PARLOR_@}"
export AWS_ACCESS_KEY_ID=local AWS_SECRET_ACCESS_KEY=local AWS_REGION=us-east-1 AWS_DEFAULT_REGION=us-east-1
export AWS_CONFIG_FILE=/dev/null AWS_SHARED_CREDENTIALS_FILE=/dev/null AWS_EC2_METADATA_DISABLED=true SAM_CLI_TELEMETRY=0

docker network create "$name" >/dev/null
docker run --detach --name "$name" --network "$name" --network-alias dynamodb --publish 127.0.0.1::8000 \
  amazon/dynamodb-local:2.6.1 -jar DynamoDBLocal.jar -inMemory -sharedDb -disableTelemetry >/dev/null
AWS_ENDPOINT_URL=http://$(docker port "$name" 8000/tcp)
export AWS_ENDPOINT_URL
await "DynamoDB Local" curl --silent --noproxy '*' --max-time 2 --output /dev/null "$AWS_ENDPOINT_URL"

# SAM fires no schedules, so the server that makes the table stays on as the sweeper.
go build -o "$work/parlor" ./localdev/parlor
"$work/parlor" serve --addr 127.0.0.1:0 --store dynamodb:parlor --create-table 2>"$work/sweeper.log" &
sweeper=$!
await "the sweeper" table_is_ready

sam build --build-dir "$work/build"
sam local start-api --template "$work/build/template.yaml" --env-vars "$PWD/localdev/sam/env.json" \
  --docker-network "$name" "$@"
