package io.waveplan.projects.model;

import io.waveplan.projects.model.messages.CamelCaseEnum;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** What a project migrates to. */
public enum Target implements CamelCaseEnum {
    SNOWFLAKE,
    BIGQUERY,
    CLOUDERA,
    POSTGRESQL;

    private static final Map<String, Target> OTHER_NAMES =
            Map.of("hive", CLOUDERA, "impala", CLOUDERA, "postgres", POSTGRESQL);

    public static Target parse(String word) {
        return named(word).orElseGet(() -> CamelCaseEnum.parse(Target.class, "target", word));
    }

    static Optional<Target> named(String word) {
        String plain = StringUtils.deleteWhitespace(word).toLowerCase(Locale.ROOT);
        return CamelCaseEnum.named(Target.class, plain).or(() -> Optional.ofNullable(OTHER_NAMES.get(plain)));
    }
}
