package io.waveplan.database.target;

/**
 * Something of a source that no wave holds.
 *
 * @param kind the vendor's words for it, such as {@code event trigger}
 */
public record UnplannedObject(String kind, String name) {
    public boolean isExtension() {
        return kind.equals("extension");
    }
}
