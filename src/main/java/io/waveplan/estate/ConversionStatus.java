package io.waveplan.estate;

import com.fasterxml.jackson.annotation.JsonValue;

/** How far the converter got with a unit, in the words of SCAI's reports. */
public enum ConversionStatus {
    SUCCESS("Success"),
    REQUIRE_ATTENTION("Require Attention"),
    PENDING("Pending Conversion");

    private final String words;

    ConversionStatus(String words) {
        this.words = words;
    }

    /** The status of an object that is made of two statements. */
    public ConversionStatus worse(ConversionStatus other) {
        return this == SUCCESS || other == REQUIRE_ATTENTION ? other : this;
    }

    @JsonValue
    public String words() {
        return words;
    }
}
