package io.waveplan.intake.registry.documents;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatabaseBindingsTest {
    private final List<String> faults = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            snow: {A: SHOP_DEV}       | SHOP_DEV.s "SHOP_DEV".s
            snow: {A: NO}             | NO.s "NO".s
            snow: {A: 010}            | "010".s "010".s
            snow: {A: my-shop 2}      | "my-shop 2".s "my-shop 2".s
            snow: {A: '"Shop"'}       | "Shop".s "Shop".s
            snow: {SHOP$1: '<%A%>'}   | SHOP$1.s "SHOP$1".s
            """)
    void aValueBecomesOneIdentifier(String yaml, String bound) {
        assertThat(DatabaseBindings.parse(yaml, faults::add).bind("${A}.s \"<% A %>\".s"))
                .isEqualTo(bound);
        assertThat(faults).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            snow: {A: x; drop table t} | no database's name
            snow: {A: "it's"}          | no database's name
            snow: {A: 'a".b'}          | no database's name
            snow: {A: a$$b}            | no database's name
            snow: {A: null}            | no database's name
            snow: {A: [B]}             | no database's name
            snow: {A: B, A: C}         | a second time
            snow: {A: B                | valid YAML at line 1
            source: {A: B}             | no map snow
            """)
    void whatIsNoNameBindsNothing(String yaml, String fault) {
        assertThat(DatabaseBindings.parse(yaml, faults::add).databases()).isEmpty();
        assertThat(faults).singleElement().asString().contains(fault);
    }

    @Test
    void onlyTextThatStandsForADatabaseIsAToken() {
        assertThat(DatabaseBindings.tokensIn("""
                        use database <%A%>; -- from <%Old%>.dbo.t
                        create procedure ${B}.s.p() /* ${Old}.s */ language javascript as $$
                          run(`select * from ${db}.s.t, "<%C%>".s.t where x like '<%tag%>'`) $$""")).containsExactly("<%A%>", "${B}", "<%C%>");
    }
}
