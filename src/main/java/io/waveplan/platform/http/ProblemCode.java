package io.waveplan.platform.http;

import java.util.Locale;
import org.springframework.http.HttpStatus;

/** A kind of error that programs can tell apart. Each feature lists its own in an enum, whose names are part of the API. */
public interface ProblemCode {
    String name();

    HttpStatus status();

    /** The problem's {@code code}, such as {@code run-not-found}. */
    default String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** For a code that is listed in a package that knows no HTTP, or that was stored. */
    static ProblemCode of(HttpStatus status, String word) {
        record AdaptedCode(HttpStatus status, String name) implements ProblemCode {}
        return new AdaptedCode(status, word);
    }
}
