/** The HTTP API of projects. */
@NullMarked
package io.waveplan.projects.web;

import org.jspecify.annotations.NullMarked;
