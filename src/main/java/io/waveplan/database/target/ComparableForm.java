package io.waveplan.database.target;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.database.ColumnType;
import io.waveplan.database.ColumnType.TypeFamily;
import io.waveplan.database.source.RowValues;
import io.waveplan.database.target.TablePair.ColumnPair;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.Temporal;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * Turns the {@link RowValues} of one column, from either side, into texts that are equal where only the representation
 * differs. The source's type says what a value means, so a number that the target holds as text is compared as a number,
 * but a text that it has made a number of is compared as text. What can't be read in that way stays as it is.
 */
final class ComparableForm {

    private static final MathContext DECFLOAT = new MathContext(38, RoundingMode.HALF_UP);

    private static final DateTimeFormatter TIMES = new DateTimeFormatterBuilder()
            .appendOptional(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendPattern("[ ]['T']")
            .appendOptional(DateTimeFormatter.ISO_LOCAL_TIME)
            .optionalStart()
            .appendOffset("+HH:mm:ss", "Z")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    /** A document with a key twice is refused, as a target that keeps one of them has lost the other. */
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private final TypeFamily source;
    private final ColumnType target;
    private final boolean json;
    private final boolean decfloat;
    private final boolean rounds;
    private final boolean comparesOffsets;
    private final int placesOfSeconds;

    /** Only the accepted losses are applied, and only to the source's values. */
    ComparableForm(ColumnPair column, TargetDialect dialect, Set<LossKind> accepted) {
        this.source = column.source().type().family();
        this.target = column.target().type();
        this.json = column.target().typeWord().startsWith("JSON");
        this.decfloat = column.target().typeWord().equals("DECFLOAT");
        this.rounds = accepted.contains(LossKind.DECIMAL_PLACES);
        this.comparesOffsets = storesOffsets(column, dialect) && !accepted.contains(LossKind.TIME_ZONE);
        this.placesOfSeconds = accepted.contains(LossKind.FRACTIONAL_SECONDS)
                ? dialect.placesOfSeconds(column.target())
                : RowValues.NANOSECOND_PLACES;
    }

    /** The kinds of loss that a column's type on the target may cause to its values. */
    static Set<LossKind> possibleLosses(ColumnPair column, TargetDialect dialect) {
        ColumnType has = column.source().type();
        ColumnType keeps = column.target().type();
        Set<LossKind> losses = EnumSet.noneOf(LossKind.class);
        if (has.family().isTemporal() && dialect.placesOfSeconds(column.target()) < has.scale()) {
            losses.add(LossKind.FRACTIONAL_SECONDS);
        }
        if (storesOffsets(column, dialect)) {
            losses.add(LossKind.TIME_ZONE);
        }
        boolean fits =
                has.equals(keeps) || (hasFixedScale(has) && hasFixedScale(keeps) && keeps.scale() >= has.scale());
        if (has.family().isNumber() && keeps.family().isNumber() && !fits) {
            losses.add(LossKind.DECIMAL_PLACES);
        }
        return losses;
    }

    String ofSource(Object value) {
        if (target.family() == TypeFamily.BINARY && value instanceof String text) {
            return RowValues.text(text.getBytes(UTF_8));
        }
        Object typed = typed(value);
        if (typed instanceof Temporal time) {
            return textOf(RowValues.cut(time, placesOfSeconds));
        }
        return textOf(rounds && typed instanceof BigDecimal number ? rounded(number) : typed);
    }

    String ofTarget(Object value) {
        if (value instanceof String digits && (source == TypeFamily.BINARY || target.family() == TypeFamily.BINARY)) {
            return (digits.startsWith("\\x") ? digits.substring(2) : digits).toLowerCase(Locale.ROOT);
        }
        if (target.family() == TypeFamily.DOUBLE && value instanceof String digits) {
            return ofTarget(Double.valueOf(digits.replaceFirst("(?i)inf$", "Infinity")));
        }
        if (source == TypeFamily.REAL && value instanceof Double wide && wide == wide.floatValue()) {
            return textOf(typed(wide.floatValue()));
        }
        return textOf(typed(value));
    }

    /** A BigDecimal, a Temporal, or else a text. */
    private Object typed(Object value) {
        if (source.isTemporal()) {
            return value instanceof String text ? timeIn(text) : value;
        }
        String text = RowValues.text(value);
        if (source.isNumber() || source == TypeFamily.BOOLEAN || target.family() == TypeFamily.BOOLEAN) {
            return numberIn(text);
        }
        if (source == TypeFamily.UUID || target.family() == TypeFamily.UUID) {
            return text.toLowerCase(Locale.ROOT);
        }
        return json ? document(text) : source == TypeFamily.CHAR ? StringUtils.stripEnd(text, " ") : text;
    }

    private String textOf(Object typed) {
        if (typed instanceof BigDecimal number) {
            return number.stripTrailingZeros().toString();
        }
        if (typed instanceof LocalDate day) {
            return textOf(day.atStartOfDay());
        }
        if (typed instanceof LocalDateTime time) {
            return textOf(time.atOffset(ZoneOffset.UTC));
        }
        if (typed instanceof OffsetDateTime time) {
            return time.toEpochSecond() + "s" + time.getNano()
                    + (comparesOffsets ? time.getOffset().getId() : "");
        }
        return typed.toString();
    }

    private Object rounded(BigDecimal number) {
        return switch (target.family()) {
            case SMALLINT, INTEGER, BIGINT -> number.setScale(0, RoundingMode.HALF_UP);
            case DECIMAL ->
                decfloat
                        ? number.round(DECFLOAT)
                        : target.size() > 0 ? number.setScale(target.scale(), RoundingMode.HALF_UP) : number;
            case REAL -> numberIn(Float.toString(number.floatValue()));
            case DOUBLE -> numberIn(Double.toString(number.doubleValue()));
            default -> number;
        };
    }

    private static boolean hasFixedScale(ColumnType number) {
        return number.family().isInteger() || number.size() > 0;
    }

    private static boolean storesOffsets(ColumnPair column, TargetDialect dialect) {
        return column.source().type().family() == TypeFamily.TIMESTAMP_WITH_ZONE && dialect.source.storesOffsets();
    }

    private static Object numberIn(String text) {
        try {
            return switch (text) {
                case "true" -> BigDecimal.ONE;
                case "false" -> BigDecimal.ZERO;
                default -> new BigDecimal(text);
            };
        } catch (NumberFormatException e) {
            return text;
        }
    }

    private static Object timeIn(String text) {
        try {
            return TIMES.parseBest(text, OffsetDateTime::from, LocalDateTime::from, LocalDate::from, LocalTime::from);
        } catch (DateTimeException e) {
            return text;
        }
    }

    /** A target's JSON type keeps neither white space nor the order of keys. */
    private static String document(String text) {
        try {
            return node(JSON.readValue(text, Object.class));
        } catch (JacksonException e) {
            return text;
        }
    }

    private static String node(@Nullable Object node) {
        if (node instanceof Map<?, ?> members) {
            return members.entrySet().stream()
                    .map(member -> node(member.getKey()) + ":" + node(member.getValue()))
                    .sorted()
                    .collect(Collectors.joining(",", "{", "}"));
        }
        if (node instanceof List<?> items) {
            return items.stream().map(ComparableForm::node).collect(Collectors.joining(",", "[", "]"));
        }
        return node instanceof Number
                ? new BigDecimal(node.toString()).stripTrailingZeros().toString()
                : JSON.writeValueAsString(node);
    }
}
