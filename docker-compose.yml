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

volumes:
  data:
