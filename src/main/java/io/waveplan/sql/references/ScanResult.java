package io.waveplan.sql.references;

import java.util.List;
import java.util.Set;

/**
 * What one definition needs.
 *
 * @param references distinct, in the order of the text
 * @param doubts why it may need more
 * @param temporaries the temporary tables that it creates, in lower case; the routines that it calls may use them
 */
public record ScanResult(List<SqlReference> references, List<String> doubts, Set<String> temporaries) {}
