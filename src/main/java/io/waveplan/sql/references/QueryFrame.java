package io.waveplan.sql.references;

import io.waveplan.sql.statements.QualifiedName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known of the statement at one depth of parentheses. */
final class QueryFrame {
    /** SELECT, INSERT, UPDATE, DELETE or MERGE; null outside a query. */
    @Nullable
    ReferenceVerb verb;

    /** Whether a SELECT was seen, so that another, without UNION, starts a new statement. */
    boolean selected;

    /** Whether FROM would start a list of tables, as it doesn't in {@code EXTRACT(day FROM due)}. */
    boolean awaitsFrom;

    boolean inFrom;
    boolean expectsTable;
    boolean inWith;
    boolean recursive;

    /** Whether INTO would name a table that gets rows. */
    boolean insertsInto;

    /** Whether the parentheses stand in a list of tables, so that an alias may follow them. */
    boolean derived;

    boolean cast;

    /** The position of the opening parenthesis. */
    final int open;

    /** What an UPDATE or DELETE changes. It may be an alias that the statement declares later. */
    @Nullable
    QualifiedName target;

    /** Whether the target is an alias, or is repeated in the list of tables. */
    boolean targetFound;

    /** The common table expressions that the statement has declared. */
    List<String> commonTables = List.of();

    QueryFrame(int open) {
        this.open = open;
    }

    void endList() {
        inFrom = false;
        expectsTable = false;
    }

    void reset() {
        endList();
        verb = null;
        target = null;
        commonTables = List.of();
        selected = awaitsFrom = inWith = recursive = insertsInto = targetFound = false;
    }
}
