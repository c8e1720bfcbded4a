package io.waveplan.estate;

import org.jspecify.annotations.Nullable;

/**
 * One thing that an input names: an object to deploy, or something that stays out of the plan for a reason.
 *
 * @param fileName its source file; empty if the input names none
 * @param exclusion why it isn't planned; null if it is
 * @param helper whether the converter wrote it for converted code to call
 */
public record Unit(
        String id,
        Name name,
        ObjectType type,
        String fileName,
        @Nullable Exclusion exclusion,
        boolean helper,
        ConversionStatus conversionStatus,
        Volume volume,
        Definition definition) {

    /** A planned object of which nothing else is known. */
    public static Unit of(String id, Name name, ObjectType type) {
        boolean helper = type.equals(ObjectType.UDF_HELPER);
        return new Unit(id, name, type, "", null, helper, ConversionStatus.PENDING, Volume.UNKNOWN, Definition.NONE);
    }

    public Unit excluded(Exclusion reason) {
        return new Unit(id, name, type, fileName, reason, helper, conversionStatus, volume, definition);
    }

    public Unit included() {
        return new Unit(id, name, type, fileName, null, helper, conversionStatus, volume, definition);
    }

    public Unit withId(String given) {
        return new Unit(given, name, type, fileName, exclusion, helper, conversionStatus, volume, definition);
    }

    public Unit withType(ObjectType found) {
        return new Unit(id, name, found, fileName, exclusion, helper, conversionStatus, volume, definition);
    }

    public Unit withVolume(Volume measured) {
        return new Unit(id, name, type, fileName, exclusion, helper, conversionStatus, measured, definition);
    }

    public Unit definedBy(String file, Definition text) {
        return new Unit(id, name, type, file, exclusion, helper, conversionStatus, volume, text);
    }

    /** Whether its reader doubts that it found all of its needs. */
    public boolean isFlagged() {
        return !definition.doubts().isEmpty();
    }

    /** Whether it exists in the source, and was chosen to stay there. */
    public boolean isLeftBehind() {
        return exclusion == Exclusion.OUT_OF_SCOPE || exclusion == Exclusion.EXCLUDED;
    }

    public boolean isPlanned() {
        return exclusion == null;
    }

    /** The phase that it has by itself, before anything that needs it pulls it forward. */
    public Phase ownPhase() {
        return helper ? Phase.TABLE : type.phase();
    }
}
