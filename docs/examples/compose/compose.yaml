# One game, with TLS in front. docs/shipping.md says what goes into .env and secrets/.
services:
  gridstep:
    image: gridstep
    pull_policy: never
    restart: always
    read_only: true
    cap_drop: [ALL]
    environment:
      GRIDSTEP_SCRIPT: /game
      GRIDSTEP_JWKS_URL: ${JWKS_URL:?set it in .env}
      GRIDSTEP_JWT_ISSUER: ${JWT_ISSUER:?set it in .env}
      GRIDSTEP_JWT_AUDIENCE: ${JWT_AUDIENCE:?set it in .env}
      # For a game without webhooks, delete these two lines.
      GRIDSTEP_WEBHOOK_URL: ${WEBHOOK_URL:?set it in .env}
      GRIDSTEP_WEBHOOK_SECRET_FILE: /run/secrets/webhook
      GRIDSTEP_ADMIN_KEY_FILE: /run/secrets/admin-key
      # A level that a player walks away from then ends, and counts as lost.
      GRIDSTEP_ABANDON_AFTER: 1d
      # Caddy is somewhere in these networks, which the internet can't reach.
      GRIDSTEP_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    secrets: [admin-key, webhook]
    volumes:
      - data:/data
      - ./${GAME:?set it in .env}:/game:ro
    ports:
      # For /admin/ and /metrics, from this machine only.
      - 127.0.0.1:8080:8080
    ulimits:
      nofile: 131072

  caddy:
    image: caddy:2
    restart: always
    environment:
      DOMAIN: ${DOMAIN:?set it in .env}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    ports:
      - 80:80
      - 443:443

secrets:
  admin-key:
    file: secrets/admin-key
  webhook:
    file: secrets/webhook

volumes:
  data:
  certificates:
