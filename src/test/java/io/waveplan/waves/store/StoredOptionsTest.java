package io.waveplan.waves.store;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A stored text is also part of an idempotency key's fingerprint, so it has to come out again to the letter. */
class StoredOptionsTest {

    @ParameterizedTest
    @ValueSource(strings = {"""
            {"version":1,"minSize":40,"maxSize":80,"prioritize":[],"ordering":"category",\
            "largeTableBytes":10000000000,"largeTableRows":10000000}""", """
            {"version":1,"minSize":1,"maxSize":2,"prioritize":["p"],"ordering":"none","largeTableBytes":3,\
            "largeTableRows":4,"steering":{"useCases":[],"maxBytes":null,"maxEffortHours":null,"pins":[],\
            "exclude":[],"ignoreEdges":[],"addEdges":[],"splitCycles":true}}""", """
            {"version":1,"minSize":1,"maxSize":2,"prioritize":[],"ordering":"level","largeTableBytes":3,\
            "largeTableRows":4,"steering":{"useCases":[{"name":"U","patterns":["u"]}],"maxBytes":5,\
            "maxEffortHours":6.0,"pins":[{"object":"o","wave":7}],"exclude":["x"],\
            "ignoreEdges":[{"from":"a","to":"b"}],"addEdges":[{"from":"c","to":"d"}],"splitCycles":false}}"""})
    void version1IsReadAndWrittenAsItIs(String stored) {
        assertThat(StoredOptions.toJson(StoredOptions.parse(stored))).isEqualTo(stored);
    }
}
