package io.waveplan.report.view;

import io.waveplan.planning.options.PlanOption;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.options.ShownAs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A steering option whose value isn't the default, for the places that show people how a plan was made. */
public record SteeringSetting(ShownAs shownAs, Object value) {

    /** The lists come first. */
    public static List<SteeringSetting> in(PlanOptions options) {
        List<SteeringSetting> settings = new ArrayList<>();
        for (PlanOption option : PlanOption.ALL) {
            ShownAs shownAs = option.component().getAnnotation(ShownAs.class);
            Object value = option.valueIn(options);
            if (shownAs != null && value != null && !value.equals(option.valueIn(PlanOptions.DEFAULT))) {
                settings.add(new SteeringSetting(shownAs, value));
            }
        }
        settings.sort(Comparator.comparing(setting -> !(setting.value instanceof List)));
        return settings;
    }
}
