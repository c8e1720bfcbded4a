/** Any JDBC source of which nothing else is known. */
@NullMarked
package io.waveplan.database.generic;

import org.jspecify.annotations.NullMarked;
