# A controller with Postgres. Put these two in deploy/.env, then run `docker compose up --detach` here:
#   BENCHFLEET_HOST=nas.example.org     the name or address at which agents reach this machine
#   POSTGRES_PASSWORD=...               letters and digits, since it goes into a URL
name: benchfleet

services:
  controller:
    image: benchfleet
    build:
      context: ../dist/programs
      dockerfile: ../../deploy/Containerfile
      args:
        PLATFORM: ${PLATFORM:-linux-x86_64}
    command:
      - serve
      - --listen=0.0.0.0:7171
      - --advertise=${BENCHFLEET_HOST:?set it to the name or address at which agents reach this machine}
    environment:
      BENCHFLEET_DATABASE: postgres://benchfleet:${POSTGRES_PASSWORD:?choose one, of letters and digits}@postgres/benchfleet
    ports:
      # The dashboard is plain HTTP, so only this machine and a proxy on it can reach it.
      - 127.0.0.1:7171:7171
      - 7172:7172
    volumes:
      - controller:/data
    read_only: true
    tmpfs:
      - /tmp:mode=1777
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: docker.io/library/postgres:17
    environment:
      POSTGRES_USER: benchfleet
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which stays closed while the image sets up a new database.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=benchfleet]
      interval: 5s
      start_period: 1m
    restart: unless-stopped

volumes:
  controller:
  postgres:
