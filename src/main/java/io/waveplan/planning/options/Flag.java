package io.waveplan.planning.options;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** How the command line names and describes a component of {@link PlanOptions}. */
@Target(ElementType.RECORD_COMPONENT)
@Retention(RetentionPolicy.RUNTIME)
public @interface Flag {
    String name();

    /** What stands for the value in the help. A switch has none. */
    String label() default "";

    String help();

    /** Whether requests can't give it, as in the service it is a setting of the operator's. */
    boolean commandLineOnly() default false;
}
