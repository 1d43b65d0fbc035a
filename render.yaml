# A Blueprint for render.com: the image, behind Render's HTTPS, with Postgres. See docs/hosting.md.

services:
  - type: web
    name: hako
    runtime: docker
    plan: free
    healthCheckPath: /healthz
    envVars:
      - key: DATABASE_URL
        fromDatabase:
          name: hako-games
          property: connectionString

databases:
  - name: hako-games
    plan: free
    # It holds every game's secrets, so only Render's private network may reach it.
    ipAllowList: []
