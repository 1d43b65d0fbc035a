# One node on port 8000:          docker compose up -d --build
# Two nodes behind Caddy (HTTPS): HAKO_DOMAIN=hako.example.org docker compose --profile cluster up -d --build caddy
# See docs/hosting.md.

x-node: &node
  build: .
  restart: unless-stopped
  init: true
  depends_on:
    postgres:
      condition: service_healthy

x-database: &database
  HAKO_DATABASE: postgresql://hako@postgres/hako
  PGPASSWORD: ${POSTGRES_PASSWORD:-hako}

x-cluster-node: &cluster-node
  <<: *node
  profiles: [cluster]
  environment:
    <<: *database
    HAKO_PUBLIC_URL: https://${HAKO_DOMAIN:-localhost}
    # These nodes publish no port, so only Caddy can reach them.
    HAKO_TRUSTED_PROXIES: "*"
    HAKO_STUN_URLS: ${HAKO_STUN_URLS:-}
    HAKO_TURN_URLS: ${HAKO_TURN_URLS:-}
    HAKO_TURN_SECRET: ${HAKO_TURN_SECRET:-}

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: hako
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-hako}
    volumes:
      - games:/var/lib/postgresql/data
      - ./deploy/postgres-ready:/postgres-ready:ro
    healthcheck:
      test: [CMD, sh, /postgres-ready, postgres]
      interval: 3s
      retries: 20

  hako:
    <<: *node
    environment:
      <<: *database
      HAKO_PUBLIC_URL: ${HAKO_PUBLIC_URL:-}
    ports:
      - ${HAKO_PORT:-8000}:8000

  node1: *cluster-node
  node2: *cluster-node

  caddy:
    image: caddy:2
    profiles: [cluster]
    restart: unless-stopped
    depends_on: [node1, node2]
    environment:
      HAKO_DOMAIN: ${HAKO_DOMAIN:-localhost}
      HAKO_NODES: node1:8000 node2:8000
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  # The relay for calls: see docs/voice.md. It has no default secret, which would open it to anybody.
  coturn:
    image: coturn/coturn:4
    profiles: [cluster]
    restart: unless-stopped
    network_mode: host
    environment:
      HAKO_TURN_SECRET: ${HAKO_TURN_SECRET:-}
    entrypoint:
      - sh
      - -c
      - exec turnserver -c /etc/coturn/turnserver.conf --static-auth-secret="$${HAKO_TURN_SECRET:?set it in .env}"
    volumes:
      - ./deploy/turnserver.conf:/etc/coturn/turnserver.conf:ro

volumes:
  games:
  certificates:
