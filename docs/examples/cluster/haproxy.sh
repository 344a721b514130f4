#!/usr/bin/env bash
# Runs HAProxy in the foreground with haproxy.cfg, on loopback, with a self-signed certificate that
# it writes to FOLDER/certificate.pem. It ends with its parent.
# usage: haproxy.sh FOLDER HTTP_PORT HTTPS_PORT NODE_PORT NODE_PORT NODE_PORT
set -euo pipefail
export CERTIFICATE=$1/certificate.pem HTTP_ADDRESS=127.0.0.1:$2 HTTPS_ADDRESS=127.0.0.1:$3
export NODE_1=127.0.0.1:$4 NODE_2=127.0.0.1:$5 NODE_3=127.0.0.1:$6
# Each connection takes two descriptors.
descriptors=$(ulimit -Hn)
export MAX_CONNECTIONS=$((descriptors < 30000 ? descriptors / 3 : 10000))

openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30 -subj /CN=localhost \
  -addext subjectAltName=IP:127.0.0.1,DNS:localhost \
  -out "$CERTIFICATE" -keyout "$CERTIFICATE.key" 2>/dev/null
# Without -dR it would share a port that another HAProxy has.
PATH=$PATH:/usr/sbin exec setpriv --pdeathsig TERM haproxy -db -dR -f "$(dirname "$0")/haproxy.cfg"
