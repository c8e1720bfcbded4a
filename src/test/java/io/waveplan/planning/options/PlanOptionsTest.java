package io.waveplan.planning.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.estate.InvalidOptionException;
import io.waveplan.estate.OptionFault;
import io.waveplan.testing.Plans;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanOptionsTest {

    @ParameterizedTest
    @CsvSource({
        ",, 40, 80",
        ", 30, 15, 30",
        ", 1, 1, 1",
        ", 40, 40, 40",
        "100,, 100, 200",
        "5,, 5, 80",
        "2147483647,, 2147483647, 2147483647"
    })
    void aDefaultGivesWayToAGivenSize(Integer minSize, Integer maxSize, int min, int max) {
        PlanOptions options = Plans.options(minSize, maxSize, List.of(), null);

        assertThat(List.of(options.minSize(), options.maxSize())).containsExactly(min, max);
    }

    @ParameterizedTest
    @CsvSource({"90, 80, 'minSize is 90, which is above maxSize 80'", "0,, minSize is 0", ", -3, maxSize is -3"})
    void badSizesAreNamed(Integer minSize, Integer maxSize, String message) {
        assertThatThrownBy(() -> Plans.options(minSize, maxSize, List.of(), null))
                .hasMessageStartingWith(message);
    }

    @Test
    void aFaultHasItsOptionAndValues() {
        assertThatThrownBy(() -> Plans.options(90, 80, List.of(), null))
                .isInstanceOfSatisfying(InvalidOptionException.class, e -> {
                    assertThat(e.field()).isEqualTo("minSize");
                    assertThat(e.fault()).isEqualTo(OptionFault.MIN_SIZE_ABOVE_MAX_SIZE);
                    assertThat(e.values()).containsExactly(90, 80);
                });
    }

    @Test
    void aLimitOfAnEarlierPlanHoldsUntilItIsLifted() {
        PlanOptions earlier = GivenOptions.NONE.with("maxBytes", 5L).over(PlanOptions.DEFAULT);

        assertThat(GivenOptions.NONE.over(earlier).maxBytes()).isEqualTo(5);
        assertThat(GivenOptions.NONE.with("maxBytes", 0L).over(earlier).maxBytes())
                .isNull();
        assertThat(GivenOptions.allOf(PlanOptions.DEFAULT).over(earlier).maxBytes())
                .isNull();
    }

    @Test
    void anOptionThatStoredJsonLacksHasItsDefault() {
        assertThat(PlanOptions.fromJson(Plans.json("{'minSize': 5, 'fromAnotherTool': 1}")))
                .isEqualTo(Plans.options(5, null, List.of(), null));
    }
}
