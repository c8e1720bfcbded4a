/** Who is calling, and what they may see and do: keys, tokens, roles, workspaces and project roots. */
@NullMarked
package io.waveplan.platform.access;

import org.jspecify.annotations.NullMarked;
