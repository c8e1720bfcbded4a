# The first start writes an admin key: docker compose exec waveplan cat /data/admin.key
services:
  waveplan:
    build: .
    ports:
      - "127.0.0.1:8080:8080"
    volumes:
      - data:/data
      # A projectPath lies under /projects.
      - ./examples:/projects/examples:ro
    restart: unless-stopped
    stop_grace_period: 60s

  # Two replicas on PostgreSQL, in place of the above: POSTGRES_PASSWORD=... docker compose up replica
  replica:
    profiles: [postgres]
    build: .
    deploy:
      replicas: 2
    ports:
      - "127.0.0.1:8081-8082:8080"
    environment:
      SPRING_DATASOURCE_URL: jdbc:postgresql://postgres/waveplan
      SPRING_DATASOURCE_USERNAME: waveplan
      SPRING_DATASOURCE_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      # It holds only admin.key.
      - replica-key:/data
      - ./examples:/projects/examples:ro
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 60s

  postgres:
    profiles: [postgres]
    image: postgres:17
    environment:
      POSTGRES_USER: waveplan
      # There is no default password. The image refuses to start without one.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=waveplan]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  data:
  replica-key:
  postgres:
