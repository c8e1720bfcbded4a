package io.waveplan.projects.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a call whose address holds no project's code. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@interface NoProject {}
