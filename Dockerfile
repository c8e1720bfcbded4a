FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /build
COPY .mvn .mvn
COPY pom.xml .
COPY src/main src/main
COPY examples examples
RUN --mount=type=cache,target=/root/.m2 mvn --batch-mode --no-transfer-progress package -Dmaven.test.skip=true

FROM eclipse-temurin:17-jre
RUN apt-get update && apt-get install -y --no-install-recommends curl && rm -rf /var/lib/apt/lists/* \
 && useradd --system --uid 10001 --no-create-home waveplan \
 && install -d -o waveplan -m 700 /data \
 && install -d /projects /drivers
COPY --from=build /build/target/waveplan.jar /app/waveplan.jar
USER 10001
WORKDIR /projects
# Inside the container it listens on every interface. So it asks for a key, and writes the first to /data/admin.key.
ENV SERVER_ADDRESS=0.0.0.0 WAVEPLAN_DATADIR=/data WAVEPLAN_PROJECTROOTS=/projects
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=30s \
  CMD ["curl", "--fail", "--silent", "http://127.0.0.1:8080/actuator/health/readiness"]
# As -jar would, but with the JDBC drivers that are mounted or copied into /drivers. They come last, as some bring
# their own copies of the service's libraries.
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=75", "-Dloader.path=BOOT-INF/classes,BOOT-INF/lib,/drivers", \
  "-cp", "/app/waveplan.jar", "org.springframework.boot.loader.launch.PropertiesLauncher"]
