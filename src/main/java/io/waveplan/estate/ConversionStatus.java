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

    @JsonValue
    public String words() {
        return words;
    }
}
