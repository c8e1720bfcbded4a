# Commands for the tasks that other tools own; see docs/runners.md. Keep those that you use, and start the service with
#   --spring.config.import=examples/runners/commands.yaml
waveplan:
  commands:
    # Stabilization is an agent's work, and SCAI has no command for it. An agent may exit with 0 before it is done, so
    # leave this out if someone should read its changes before they are deployed.
    etl-stabilization:
      arguments:
        - cortex
        - --workdir
        - "{packageFolder}"
        - --print
        - Stabilize the converted ETL package in this folder. Resolve its conversion issues, and deploy nothing.
      timeout: 4h

    # These run in the SCAI project's folder, and log in with the Snowflake CLI's connections in ~/.snowflake.
    etl-deploy:
      arguments: [scai, code, deploy, --where, "{where}"]
      timeout: 30m
    etl-seed:
      arguments: [scai, test, seed, --where, "{where}", --append]
      timeout: 10m
    etl-validate:
      arguments: [scai, test, etl-validate, --platform, "{platform}", --where, "{where}"]
      timeout: 4h
    etl-activate:
      arguments: [snow, sql, --query, "{activation}"]
      timeout: 5m

    pipeline-copy:
      arguments:
        - ${SPARK_SUBMIT:spark-submit}
        - --master
        - ${SPARK_MASTER:local[1]}
        - --driver-class-path
        - ${JDBC_DRIVER:/drivers/postgresql.jar}
        - --jars
        - ${JDBC_DRIVER:/drivers/postgresql.jar}
        - examples/runners/copy_table.py
        - "{sourceTable}"
        - "{targetTable}"
      directory: .
      environment:
        SOURCE_URL: "{sourceUrl}"
        SOURCE_USERNAME: "{sourceUsername}"
        SOURCE_PASSWORD: "{sourcePassword}"
        TARGET_URL: "{targetUrl}"
        TARGET_USERNAME: "{targetUsername}"
        TARGET_PASSWORD: "{targetPassword}"
      timeout: 12h
