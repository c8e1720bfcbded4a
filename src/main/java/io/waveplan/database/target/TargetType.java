package io.waveplan.database.target;

import io.waveplan.projects.model.messages.CamelCaseEnum;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** What a project migrates to. */
public enum TargetType implements CamelCaseEnum {
    SNOWFLAKE,
    BIGQUERY,
    CLOUDERA,
    POSTGRESQL;

    private static final Map<String, TargetType> OTHER_NAMES =
            Map.of("hive", CLOUDERA, "impala", CLOUDERA, "postgres", POSTGRESQL);

    public static TargetType parse(String word) {
        return named(word).orElseGet(() -> CamelCaseEnum.parse(TargetType.class, "target", word));
    }

    public static Optional<TargetType> named(String word) {
        String plain = StringUtils.deleteWhitespace(word).toLowerCase(Locale.ROOT);
        return CamelCaseEnum.named(TargetType.class, plain).or(() -> Optional.ofNullable(OTHER_NAMES.get(plain)));
    }
}
