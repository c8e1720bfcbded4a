package io.waveplan.estate;

import java.util.List;

/** An option, or another field of a request, that can't be used: which one, what is wrong, and with which values. */
public final class InvalidOptionException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String field;
    private final OptionFault fault;
    private final transient List<Object> values;

    public InvalidOptionException(String field, OptionFault fault, Object... values) {
        this.field = field;
        this.fault = fault;
        this.values = List.of(values);
    }

    public String field() {
        return field;
    }

    public OptionFault fault() {
        return fault;
    }

    /** In the order that the fault's sentence numbers them. */
    public List<Object> values() {
        return values;
    }

    @Override
    public String getMessage() {
        return fault.describe(field, values);
    }
}
