package io.waveplan.execution.runners.command;

import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.text.CaseUtils;

/** What the operator can have filled in, written as in {@code {packageFolder}}. */
enum Placeholder {
    ID,
    NAME,
    WHERE,
    PROJECT_FOLDER,
    PLATFORM,
    SOURCE_FILE,
    PACKAGE_FOLDER,
    ACTIVATION,
    SOURCE_TABLE,
    TARGET_TABLE,

    // From here on they are credentials.
    SOURCE_URL,
    SOURCE_USERNAME,
    SOURCE_PASSWORD,
    TARGET_URL,
    TARGET_USERNAME,
    TARGET_PASSWORD;

    /** The placeholder that makes up the whole of a text. */
    static Optional<Placeholder> of(String text) {
        return Stream.of(values()).filter(each -> each.written().equals(text)).findFirst();
    }

    String written() {
        return "{" + CaseUtils.toCamelCase(name(), false, '_') + "}";
    }

    boolean isCredential() {
        return compareTo(SOURCE_URL) >= 0;
    }
}
