package io.waveplan.planning.steering;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Unit;
import java.util.List;
import java.util.Locale;

/** Steering that is well formed, but that this estate can't follow. The message names the cause and the next step. */
public final class SteeringException extends RuntimeException {

    private static final long serialVersionUID = 1L;
    private static final int NAMES_SHOWN = 12;

    private final SteeringFault fault;
    private final String field;
    private final transient List<String> chain;

    /** Why the steering can't be followed. The names are part of the API. */
    public enum SteeringFault {
        UNKNOWN_OBJECT,
        AMBIGUOUS_NAME,
        CONTRADICTION
    }

    private SteeringException(SteeringFault fault, String field, String message, List<String> chain) {
        super(message);
        this.fault = fault;
        this.field = field;
        this.chain = chain;
    }

    SteeringException(SteeringFault fault, String field, String message) {
        this(fault, field, message, List.of());
    }

    /**
     * Options that can't all hold.
     *
     * @param chain units that each need the next, which is why
     */
    public static SteeringException contradiction(String field, String cause, List<Unit> chain, String advice) {
        String needs = chain.size() < 2 ? "" : " The chain of needs: " + describe(chain) + ".";
        return new SteeringException(
                SteeringFault.CONTRADICTION,
                field,
                cause + needs + " " + advice,
                chain.stream().map(Unit::id).toList());
    }

    public SteeringFault fault() {
        return fault;
    }

    /** The fault as the API names it. */
    public String code() {
        return fault.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String field() {
        return field;
    }

    /** The ids of the objects behind a contradiction, each of which needs the next. */
    public List<String> chain() {
        return chain;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }

    private static String describe(List<Unit> chain) {
        List<String> names = chain.stream().map(unit -> unit.name().qualified()).toList();
        if (names.size() <= NAMES_SHOWN) {
            return String.join(" -> ", names);
        }
        String start = String.join(" -> ", names.subList(0, NAMES_SHOWN - 2));
        return start + " -> " + (names.size() - NAMES_SHOWN + 1) + " others -> " + names.get(names.size() - 1);
    }
}
