package io.waveplan.intake.names;

import io.waveplan.estate.Name;
import io.waveplan.sql.names.Identifiers;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds objects by the keys of their name parts, in constant time however many schemas or databases repeat a name. An
 * index that leaves a part open is built when it is first asked, which for fully named input is never.
 */
final class NameIndex {
    private final List<IndexKey> keys = new ArrayList<>();
    private final Set<@Nullable String> schemas = new HashSet<>();
    private final Set<String> stems = new HashSet<>();
    private final Map<Wildcards, Map<IndexKey, IntList>> indexes = new HashMap<>();

    /** The keys of a name's parts. Null stands for any. */
    private record IndexKey(
            @Nullable String database, @Nullable String schema, String stem) {}

    private record Wildcards(boolean anyDatabase, boolean anySchema) {
        void addTo(Map<IndexKey, IntList> index, IndexKey parts, int object) {
            IndexKey key = anyDatabase || anySchema
                    ? new IndexKey(anyDatabase ? null : parts.database, anySchema ? null : parts.schema, parts.stem)
                    : parts;
            index.computeIfAbsent(key, unused -> new IntArrayList(1)).add(object);
        }
    }

    /** Adds the next object. They are numbered from 0. */
    void add(Name name) {
        IndexKey parts = new IndexKey(
                Identifiers.key(name.database()),
                Identifiers.key(name.schema()),
                Identifiers.key(Identifiers.withoutSignature(name.simple())));
        indexes.forEach((wildcards, index) -> wildcards.addTo(index, parts, keys.size()));
        keys.add(parts);
        schemas.add(parts.schema);
        stems.add(parts.stem);
    }

    boolean hasStem(String stem) {
        return stems.contains(stem);
    }

    boolean hasSchema(String schema) {
        return schemas.contains(schema);
    }

    IntList find(@Nullable String database, @Nullable String schema, String stem) {
        return indexes.computeIfAbsent(new Wildcards(database == null, schema == null), this::build)
                .getOrDefault(new IndexKey(database, schema, stem), IntList.of());
    }

    private Map<IndexKey, IntList> build(Wildcards wildcards) {
        Map<IndexKey, IntList> index = new HashMap<>(keys.size() * 2);
        for (int object = 0; object < keys.size(); object++) {
            wildcards.addTo(index, keys.get(object), object);
        }
        return index;
    }
}
