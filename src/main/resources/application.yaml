waveplan:
  data-dir: data
  project-roots: .
  max-wait: 5m

server:
  address: 127.0.0.1
  port: 8080
  tomcat:
    # A registry may be uploaded as one part a unit.
    max-part-count: 100000
    max-parameter-count: 100000
    max-part-header-size: 8KB
    # A client reads the answer to a refused upload only once it has sent all of it.
    max-swallow-size: 2GB

spring:
  application.name: waveplan
  main.banner-mode: off
  datasource:
    # WAL lets readers run beside the writer, and FULL makes a commit survive a power cut. IMMEDIATE takes the write
    # lock at the start of a transaction, where waiting for it can't deadlock.
    url: jdbc:sqlite:${waveplan.data-dir}/waveplan.db?journal_mode=WAL&synchronous=FULL&busy_timeout=30000&transaction_mode=IMMEDIATE&foreign_keys=on
  flyway.locations: classpath:db/migration/{vendor}
  # waveplan.max-wait bounds the only asynchronous answer.
  mvc.async.request-timeout: -1
  servlet.multipart:
    max-file-size: 1GB
    max-request-size: 1GB

db-scheduler:
  threads: 4
  polling-interval: 2s
  # A job whose worker died is started again after 4 missed heartbeats, found within 2 more.
  heartbeat-interval: 3s
  missed-heartbeats-limit: 4
  shutdown-max-wait: 20s
  always-persist-timestamp-in-utc: true

springdoc:
  api-docs.enabled: true
  swagger-ui:
    enabled: true
    try-it-out-enabled: true
    # Highlighting a plan of a few thousand objects freezes the page.
    syntax-highlight.activated: false
  override-with-generic-response: false
