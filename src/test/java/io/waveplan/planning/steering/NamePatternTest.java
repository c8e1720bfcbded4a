package io.waveplan.planning.steering;

import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.estate.ConversionStatus;
import io.waveplan.estate.Definition;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.estate.Volume;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamePatternTest {
    private static final Unit CUSTOMER = Unit.of("1", Name.of("DW", "[dbo]", "Customer"), ObjectType.of("table"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[dbo].[Customer]",
                "dbo.customer",
                "[dbo].*",
                "\"DW\".`dbo`.CUSTOMER",
                "cust?mer",
                "*",
                "*t*r",
                " customer "
            })
    void finds(String pattern) {
        assertThat(matches(pattern, CUSTOMER)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"dbo", "ustomer", "customer?", "other.dbo.customer", "c.stomer", "dw.customer"})
    void doesNotFind(String pattern) {
        assertThat(matches(pattern, CUSTOMER)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"source/etl/LoadSales.dtsx", "loadsales.dtsx", "LoadSales"})
    void findsEtlByPathFileOrStem(String pattern) {
        String path = "source/etl/LoadSales.dtsx";
        Unit etl = new Unit(
                "1",
                Name.of(path),
                ObjectType.of("etl"),
                path,
                null,
                false,
                ConversionStatus.PENDING,
                Volume.UNKNOWN,
                Definition.NONE);

        assertThat(matches(pattern, etl)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"hr.pay.run", "hr.run", "pay.*", "hr.pay.run(int)"})
    void findsARoutineWithOrWithoutItsPackage(String pattern) {
        assertThat(matches(
                        pattern, Unit.of("1", new Name("", "hr", "pay", "run", "hr.pay.run(INT)"), ObjectType.OTHER)))
                .isTrue();
    }

    @Test
    void agreesWithARegularExpression() {
        Random random = new Random(1);
        for (int trial = 0; trial < 5000; trial++) {
            String pattern = word(random, List.of("a", "𝒳", "*", "?"));
            String name = word(random, List.of("a", "b", "𝒳"));

            assertThat(new NamePattern(pattern).matchesAny(List.of(name)))
                    .as("%s against %s", pattern, name)
                    .isEqualTo(name.matches(pattern.replace("?", ".").replace("*", ".*")));
        }
    }

    private static String word(Random random, List<String> letters) {
        return random.ints(random.nextInt(7), 0, letters.size())
                .mapToObj(letters::get)
                .collect(Collectors.joining());
    }

    private static boolean matches(String pattern, Unit unit) {
        return new NamePattern(pattern).matchesAny(NamePattern.namesOf(unit));
    }
}
