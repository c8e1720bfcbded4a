package io.waveplan.estate;

/** The broad kinds of object, in the order in which they are deployed where needs allow. */
public enum Phase {
    TABLE,
    VIEW,
    FUNCTION,
    PROCEDURE,
    ETL
}
