package io.waveplan.projects.model.messages;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Why a verb isn't allowed, as a reason with its values. Each interface puts it into words.
 *
 * @param values those that the reason's format takes
 * @param objects the ids of the objects that stand in the way
 * @param waves the numbers of the waves that stand in the way
 * @param moreObjects for a verb on many objects, how many are refused beside the one that the values describe
 */
public record Refusal(
        RefusalReason reason, List<Object> values, List<String> objects, List<Integer> waves, int moreObjects) {

    public static Refusal of(RefusalReason reason, Object... values) {
        return new Refusal(reason, List.of(values), List.of(), List.of(), 0);
    }

    /** A refusal whose only value is the wave that stands in the way. */
    public static Refusal ofWave(RefusalReason reason, int wave) {
        return of(reason, wave).withWaves(List.of(wave));
    }

    public Refusal withObjects(List<String> ids) {
        return new Refusal(reason, values, ids, waves, moreObjects);
    }

    public Refusal withWaves(List<Integer> numbers) {
        return new Refusal(reason, values, objects, numbers, moreObjects);
    }

    @SuppressWarnings("DoNotCallSuggester") // It is what a verb does with the answer of its guard.
    public void raise() {
        throw new RefusedException(this);
    }

    /** The API's wording. */
    public String sentence() {
        return sentence(reason.format(), value -> value instanceof CamelCaseEnum constant ? constant.word() : value);
    }

    /** Another interface's wording, with its own format and its own way to show each value. */
    public String sentence(String format, UnaryOperator<Object> show) {
        return format.formatted(values.stream().map(show).toArray())
                + (moreObjects == 0 ? "" : " Nothing was changed; %d more stand in the way.".formatted(moreObjects));
    }
}
