package io.waveplan.platform;

import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.core.env.Environment;

/** Binds settings that hold secrets. A misspelled one stops the start, and unlike Spring's, the error has no value. */
public final class SecretSettings {
    private SecretSettings() {}

    public static <T> Optional<T> bind(Environment environment, String prefix, Bindable<T> type) {
        BindHandler strict = new NoUnboundElementsBindHandler(BindHandler.DEFAULT, new UnboundElementsSourceFilter());
        try {
            return Optional.ofNullable(
                    Binder.get(environment).bind(prefix, type, strict).orElse(null));
        } catch (BindException e) {
            throw withoutValues(e);
        }
    }

    private static IllegalArgumentException withoutValues(BindException e) {
        var unbound = ExceptionUtils.throwableOfType(e, UnboundConfigurationPropertiesException.class);
        if (unbound == null) {
            return new IllegalArgumentException(
                    e.getName() + " has a name or a value that it can't have. See docs/runners.md.");
        }
        return new IllegalArgumentException("There is no setting %s. See docs/runners.md."
                .formatted(unbound.getUnboundProperties().iterator().next().getName()));
    }
}
