#!/usr/bin/env bash
# Runs PostgreSQL, three nodes and HAProxy on loopback, in a scratch folder, until Ctrl-C.
# It takes six ports from PORT on. The flags go to each node.
# usage: [PORT=8080] run.sh PROGRAM [FLAG...]
set -euo pipefail
here=$(dirname "$0")
program=$1
shift
port=${PORT:-8080}
node_ports=($((port + 1)) $((port + 2)) $((port + 3)))
tls_port=$((port + 4))
database_port=$((port + 5))

scratch=$(mktemp -d -t gridstep-cluster-XXXXXX)
chmod 711 "$scratch" # As root, PostgreSQL runs as another user.
mkdir -m 700 "$scratch/postgres"
PGPASSWORD=$(openssl rand -hex 16)
export PGPASSWORD
store=postgresql://gridstep@127.0.0.1:$database_port/postgres

started=()
# Last first, so that the nodes can still reach the database.
stop() {
  trap '' INT TERM HUP
  local i
  for ((i = ${#started[@]} - 1; i >= 0; i--)); do
    kill -CONT "${started[i]}" 2>/dev/null || continue
    kill -"$( ((i == 0)) && echo INT || echo TERM)" "${started[i]}"
    wait "${started[i]}" || true
  done
  rm -rf "$scratch"
}
trap stop EXIT
trap 'exit 0' INT TERM HUP

# start NAME READY COMMAND...: runs the command, and waits until READY succeeds.
start() {
  local log=$scratch/$1.log
  touch "$log"
  setsid env --default-signal=INT "${@:3}" >"$log" 2>&1 &
  started+=($!)
  until "$2" "$log"; do
    if ! kill -0 $! 2>/dev/null; then
      echo "$1 didn't start:" >&2
      cat "$log" >&2
      exit 1
    fi
    sleep 0.1
  done
}
database_is_up() { grep -q 'ready to accept connections' "$1"; }
node_is_up() { grep -q 'listening on' "$1"; }
proxy_is_up() { sleep 0.5 && kill -0 $! 2>/dev/null && (: <>"/dev/tcp/127.0.0.1/$port") 2>/dev/null; }

start postgres database_is_up "$here/postgres.sh" "$scratch/postgres" "$database_port"
for i in 1 2 3; do
  start "node$i" node_is_up "$program" serve --store "$store" --port "${node_ports[i - 1]}" \
    --trusted-proxy 127.0.0.1 "$@"
done
start haproxy proxy_is_up "$here/haproxy.sh" "$scratch" "$port" "$tls_port" "${node_ports[@]}"

cat <<TEXT
listening on http://127.0.0.1:$port
with TLS:    https://127.0.0.1:$tls_port (certificate: $scratch/certificate.pem)
nodes:       ports ${node_ports[*]}, processes ${started[*]:1:3}; kill one and play on
store:       ${store/@/:$PGPASSWORD@}
logs:        $scratch
Ctrl-C stops all of it, and removes the folder.
TEXT
wait "${started[0]}"
