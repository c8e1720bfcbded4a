waveplan:
  data-dir: data
  project-roots: .
  max-wait: 5m
  access:
    roles-claim: roles
    workspaces-claim: workspaces
  limits:
    upload-size: 1GB
    request-size: 1MB
    patterns: 1000
    pattern-length: 500
    queued-runs: 10000
    large-runs: 2

server:
  address: 127.0.0.1
  port: 8080
  compression:
    enabled: true
    mime-types: application/json,text/csv,text/html,text/css,text/javascript
  tomcat:
    # Behind a proxy, the host that the service sees may not be the browser's.
    use-relative-redirects: true
    # People type SQL Server's [names] into a search as they are.
    relaxed-query-chars: "[,]"
    # A registry may be uploaded as one part a unit.
    max-part-count: 50000
    max-parameter-count: 50000
    # The headers of all parts are held in memory.
    max-part-header-size: 1KB
    # A client reads the answer to a refused upload only once it has sent all of it.
    max-swallow-size: 2GB

spring:
  application.name: waveplan
  main.banner-mode: off
  datasource:
    # WAL lets readers run beside the writer, and FULL makes a commit survive a power cut. IMMEDIATE takes the write
    # lock at the start of a transaction, where waiting for it can't deadlock.
    url: jdbc:sqlite:${waveplan.data-dir}/waveplan.db?journal_mode=WAL&synchronous=FULL&busy_timeout=30000&transaction_mode=IMMEDIATE&foreign_keys=on
    hikari.connection-timeout: 10000
    hikari.exception-override-class-name: io.waveplan.platform.storage.EvictBusyConnections
  # It would read the whole body of a PUT or DELETE into memory, before the caller is known.
  mvc.formcontent.filter.enabled: false
  # waveplan.max-wait bounds the only asynchronous answer.
  mvc.async.request-timeout: -1
  servlet.multipart:
    max-file-size: ${waveplan.limits.upload-size}
    max-request-size: ${waveplan.limits.upload-size}
    # A request that is refused anyway is not written to the disk first.
    resolve-lazily: true

management:
  endpoints.web.exposure.include: health,prometheus
  endpoint.health.group.readiness.include: readinessState,db
  # With a full disk the service still answers for the plans that it has.
  health.diskspace.enabled: false

logging:
  pattern.correlation: "%replace([run %X{run}] ){'\\[run ] ', ''}"
  # At INFO it quotes a malformed header, which may hold a key.
  level.org.apache.coyote.http11.Http11Processor: warn
  # These quote a malformed JDBC URL, which may hold a password.
  level.org.postgresql.Driver: error
  level.org.postgresql.util.PGPropertyUtil: error

db-scheduler:
  threads: 6
  polling-interval: 1s
  # A job whose worker died is started again after 4 missed heartbeats, found within 2 more.
  heartbeat-interval: 3s
  missed-heartbeats-limit: 4
  # A run that is still going after this time is put back in the queue.
  shutdown-max-wait: 10s
  always-persist-timestamp-in-utc: true

springdoc:
  api-docs.enabled: true
  swagger-ui:
    enabled: true
    try-it-out-enabled: true
    # Highlighting a plan of a few thousand objects freezes the page.
    syntax-highlight.activated: false
  override-with-generic-response: false
  default-produces-media-type: application/json
