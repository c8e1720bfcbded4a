package io.waveplan.projects.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import tools.jackson.databind.json.JsonMapper;

/** The stored form of the model's records: their components by name. */
final class StoredJson {
    /** Counts up when a stored record changes in a way that older rows can't be read as. */
    static final int FORMAT = 1;

    private static final JsonMapper JSON = JsonMapper.builder()
            .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
            .changeDefaultVisibility(visibility -> visibility.withIsGetterVisibility(JsonAutoDetect.Visibility.NONE))
            .build();

    private StoredJson() {}

    /** By way of bytes, as that escapes half a surrogate pair, which a database would turn into a question mark. */
    static String write(Object value) {
        return new String(JSON.writeValueAsBytes(value), UTF_8);
    }

    static <T> T read(String json, Class<T> type) {
        return JSON.readValue(json, type);
    }

    /** Within a blob, the JSON follows its length. */
    static void write(DataOutput out, Object value) throws IOException {
        byte[] json = JSON.writeValueAsBytes(value);
        out.writeInt(json.length);
        out.write(json);
    }

    static <T> T read(DataInput in, Class<T> type) throws IOException {
        byte[] json = new byte[in.readInt()];
        in.readFully(json);
        return read(new String(json, UTF_8), type);
    }
}
