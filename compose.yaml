# Shadowboard on a new, empty Postgres. Set POSTGRES_PASSWORD in the environment or in .env.
x-shadowboard: &shadowboard
  build: .
  init: true
  environment:
    DATABASE_URL: postgres://postgres@postgres:5432/game
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    SHADOWBOARD_PUBLIC_URL: ${SHADOWBOARD_PUBLIC_URL:-}
    SHADOWBOARD_TIME_ZONE: ${SHADOWBOARD_TIME_ZONE:-}

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_DB: game
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    ports: ["127.0.0.1:5432:5432"]
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which stays closed while the image sets the database up.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "postgres"]
      interval: 2s
      retries: 30

  migrate:
    <<: *shadowboard
    command: ["migrate", "--game-tables"]
    depends_on:
      postgres: { condition: service_healthy }

  shadowboard:
    <<: *shadowboard
    restart: unless-stopped
    ports: ["127.0.0.1:3000:3000"]
    depends_on:
      migrate: { condition: service_completed_successfully }

volumes:
  postgres:
