package io.waveplan.planning.options;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** How the workbook, the HTML report and the console show a steering option that doesn't have its default. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface ShownAs {
    /** The start of its line in the workbook's summary; empty for no line. */
    String heading() default "";

    /** Its part of a one-line summary. For a list, the noun that is counted; else a text with {@code %s} for the value. */
    String phrase();

    /** Whether the value is a size, which the phrase rounds, as in "1.2 GB". */
    boolean inBytes() default false;
}
