# POSTGRES_PASSWORD=... docker compose up
services:
  croupier:
    build: .
    ports:
      - 127.0.0.1:54540:54540
    environment:
      CROUPIER_DATABASE: postgresql://croupier@postgres/croupier
      CROUPIER_WORKERS: 2
      CROUPIER_AUTH: required
      # Outside the URL, so that it needs no escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: croupier
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, croupier]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  postgres:
