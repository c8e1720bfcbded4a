/** SQL names: their parts and quotes, what one can mean where it stands, and the kinds that are built in. */
@NullMarked
package io.waveplan.sql.names;

import org.jspecify.annotations.NullMarked;
