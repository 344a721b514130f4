#!/usr/bin/env bash
# Runs a PostgreSQL of its own in the foreground, for trials and tests. SIGINT stops it, and so does
# the end of its parent. It listens on loopback, for the user gridstep with the given password.
# With PRIMARY_PORT, a new folder becomes a standby of the PostgreSQL on that port.
# usage: PGPASSWORD=... postgres.sh FOLDER PORT [PRIMARY_PORT]
set -euo pipefail
trap 'exit 1' INT
folder=$1 port=$2 primary_port=${3:-}

# Debian keeps the server's programs off the path.
for programs in /usr/lib/postgresql/*/bin; do
  if [[ -x $programs/postgres ]]; then PATH=$programs:$PATH; fi
done

run=(setpriv --pdeathsig QUIT)
if ((EUID == 0)); then # PostgreSQL refuses to run as root.
  chown nobody "$folder"
  run+=(--reuid nobody --regid "$(id -g nobody)" --clear-groups)
fi

cd "$folder"
if [[ ! -d data && -n $primary_port ]]; then
  "${run[@]}" pg_basebackup --pgdata data --host 127.0.0.1 --port "$primary_port" \
    --username gridstep --write-recovery-conf --checkpoint fast --no-sync
elif [[ ! -d data ]]; then
  (umask 022 && echo "$PGPASSWORD" >password)
  "${run[@]}" initdb --pgdata data --username gridstep --pwfile password --auth scram-sha-256 \
    --encoding UTF8 --no-locale --no-sync >/dev/null
fi
exec "${run[@]}" postgres -D data -h 127.0.0.1 -p "$port" -k ''
