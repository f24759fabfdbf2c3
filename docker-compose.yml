# Put POSTGRES_PASSWORD, and any other settings from docs/operations.md, in a file called .env beside this one.
name: ratings-office

x-office: &office
  build: .
  restart: unless-stopped
  init: true
  environment:
    RATINGS_OFFICE_HOME: /data
    DATABASE_URL: postgresql://office@postgres/office
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password and put it in .env}
    REDIS_URL: redis://redis:6379/0
    RATINGS_OFFICE_URL: ${RATINGS_OFFICE_URL:-}
    RATINGS_OFFICE_PROXIES: ${RATINGS_OFFICE_PROXIES:-}
    RATINGS_OFFICE_LANGUAGE: ${RATINGS_OFFICE_LANGUAGE:-}
    RATINGS_OFFICE_SECRET_KEY: ${RATINGS_OFFICE_SECRET_KEY:-}
    RATINGS_OFFICE_DEBUG: ${RATINGS_OFFICE_DEBUG:-}
    RATINGS_OFFICE_BACKUPS: ${RATINGS_OFFICE_BACKUPS:-}
    RATINGS_OFFICE_BACKUPS_KEPT: ${RATINGS_OFFICE_BACKUPS_KEPT:-}
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
  volumes:
    - office:/data

# The web server migrates the database, so these wait for it.
x-after-migrating: &after-migrating
  web: { condition: service_healthy }
  redis: { condition: service_healthy }

services:
  web:
    <<: *office
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      postgres: { condition: service_healthy }

  worker:
    <<: *office
    command: celery --app ratings_office.celery worker --concurrency 2
    stop_grace_period: 1m
    depends_on: *after-migrating
    healthcheck:
      test: celery --app ratings_office.celery inspect ping
      interval: 1m

  beat:
    <<: *office
    command: celery --app ratings_office.celery beat
    depends_on: *after-migrating
    healthcheck:
      test: find /data/heartbeats -type f -mmin -15 | grep --quiet .
      interval: 1m
      start_period: 3m

  postgres:
    image: postgres:15
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: office
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password and put it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username office
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --appendonly yes
    volumes:
      - redis:/data
    healthcheck:
      test: redis-cli ping
      interval: 5s

volumes:
  office:
  postgres:
  redis:
