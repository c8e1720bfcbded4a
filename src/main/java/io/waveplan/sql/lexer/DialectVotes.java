package io.waveplan.sql.lexer;

import java.util.List;

/** What speaks for each dialect in a file, a folder or a whole input. {@link DialectMark} gives the rules. */
public final class DialectVotes {
    /** The lead that takes two different sure marks. */
    private static final int OVERWHELMING = 2 * DialectMark.SURE;

    private static final int MOST_BORROWED_PER_OWN = 32;

    /** A dialect with this part of the leader's votes is present in its own right. */
    private static final int FAIR_SHARE = 4;

    private final List<SqlDialect> dialects;
    private final int[] own;
    private final int[] borrowed;

    DialectVotes(List<SqlDialect> dialects) {
        this.dialects = dialects;
        this.own = new int[dialects.size()];
        this.borrowed = new int[dialects.size()];
    }

    void add(int owner, int[] borrowers, int votes) {
        own[owner] += votes;
        for (int borrower : borrowers) {
            borrowed[borrower] += votes;
        }
    }

    public DialectVotes plus(DialectVotes other) {
        DialectVotes sum = new DialectVotes(dialects);
        for (int dialect = 0; dialect < own.length; dialect++) {
            sum.own[dialect] = own[dialect] + other.own[dialect];
            sum.borrowed[dialect] = borrowed[dialect] + other.borrowed[dialect];
        }
        return sum;
    }

    /** The dialect with the most votes, however few; generic if there are none. Of equals it is the first. */
    public SqlDialect leader() {
        return leadsBy(1) ? dialects.get(first()) : SqlDialect.GENERIC;
    }

    /** Whether the leader has the votes of a sure mark, which is enough to speak for files that have none. */
    public boolean areSure() {
        return leadsBy(DialectMark.SURE);
    }

    public boolean areOverwhelming() {
        return leadsBy(OVERWHELMING);
    }

    /** Whether the leader is so far ahead of every other dialect that neither more text nor other files are worth asking. */
    public boolean areDecisive() {
        int first = first();
        for (int other = 0; other < own.length; other++) {
            if (other != first && lead(first, other) < OVERWHELMING + DialectMark.SURE) {
                return false;
            }
        }
        return areOverwhelming();
    }

    /**
     * Whether a file or folder with these votes is in another dialect than the one taken around it. Its lead has to be
     * overwhelming, or sure where the surroundings hold a fair share of its dialect anyway.
     */
    public boolean overrule(SqlDialect taken, DialectVotes around) {
        int first = first();
        int other = dialects.indexOf(taken);
        int lead = lead(first, other);
        return first != other
                && (lead >= OVERWHELMING
                        || (lead >= DialectMark.SURE && FAIR_SHARE * around.score(first) >= around.score(other)));
    }

    private boolean leadsBy(int votes) {
        return own.length > 0 && score(first()) >= votes;
    }

    /** The lead if the other dialect were to show itself. */
    private int lead(int dialect, int other) {
        return score(dialect) - own[other] - borrowed[other];
    }

    private int first() {
        int first = 0;
        for (int dialect = 1; dialect < own.length; dialect++) {
            first = score(dialect) > score(first) ? dialect : first;
        }
        return first;
    }

    private int score(int dialect) {
        boolean shown = own[dialect] >= Math.max(DialectMark.SURE, borrowed[dialect] / MOST_BORROWED_PER_OWN);
        return own[dialect] + (shown ? borrowed[dialect] : 0);
    }
}
