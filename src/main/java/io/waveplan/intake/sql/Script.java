package io.waveplan.intake.sql;

import io.waveplan.estate.Name;
import io.waveplan.estate.Unit;
import io.waveplan.intake.names.Mention;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one file holds.
 *
 * @param temporaries the temporary tables that it or its routines create, in lower case
 * @param bareFunctions its functions that are called without parentheses
 * @param unread what may define objects but couldn't be read, as "file, line n: why"
 * @param otherKinds how often it creates each kind of thing that isn't planned, such as {@code ROLE}
 */
record Script(
        String file,
        List<Created> created,
        List<Altered> altered,
        List<OtherNames.Entry> otherNames,
        Set<String> temporaries,
        Set<String> bareFunctions,
        List<String> unread,
        Map<String, Integer> otherKinds) {
    Script(String file) {
        this(
                file,
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new HashSet<>(),
                new HashSet<>(),
                new ArrayList<>(),
                new HashMap<>());
    }

    /**
     * One definition of an object.
     *
     * @param identity its name, in the form that all of its spellings share
     * @param variant what tells it from others of its name: a routine's parameter types, or an index's or trigger's table
     */
    record Created(Unit unit, Dialect dialect, Name identity, String variant, List<Use> uses) {}

    /** What a statement adds to the needs of an object that is created elsewhere. */
    record Altered(Mention object, List<Use> uses) {}

    void cannotRead(int line, String why) {
        unread.add("%s, line %d (%s)".formatted(file, line, why));
    }
}
