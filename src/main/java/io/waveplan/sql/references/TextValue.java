package io.waveplan.sql.references;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The texts that an expression may give. They are trees of pieces, so that adding to a long one copies nothing. */
record TextValue(List<TextTree> alternatives) {
    /** Stands for what isn't known. It is a letter to the lexer, so it spoils the name that it touches. */
    static final char GAP = '\uE000';

    static final TextValue UNKNOWN = of(String.valueOf(GAP));
    static final TextValue EMPTY = of("");

    private static final int MOST_ALTERNATIVES = 32;

    /** A piece, or two trees in a row. It is no record, whose methods would recurse. */
    static final class TextTree {
        private final String piece;
        private final @Nullable TextTree left;
        private final @Nullable TextTree right;

        /** The characters and nodes in it, which bound the work of writing it out. */
        final long cost;

        private TextTree(String piece, @Nullable TextTree left, @Nullable TextTree right) {
            this.piece = piece;
            this.left = left;
            this.right = right;
            this.cost = left == null || right == null
                    ? piece.length() + 1L
                    : Math.min(left.cost + right.cost, Integer.MAX_VALUE);
        }

        String write() {
            StringBuilder text = new StringBuilder();
            Deque<TextTree> open = new ArrayDeque<>(List.of(this));
            while (!open.isEmpty()) {
                TextTree tree = open.pop();
                text.append(tree.piece);
                if (tree.left != null && tree.right != null) {
                    open.push(tree.right);
                    open.push(tree.left);
                }
            }
            return text.toString();
        }
    }

    static TextValue of(String text) {
        return new TextValue(List.of(new TextTree(text, null, null)));
    }

    /** Each alternative of either is in some alternative of the result. All pairs would be too many. */
    TextValue followedBy(TextValue next) {
        List<TextTree> others = next.alternatives;
        return new TextValue(IntStream.range(0, Math.max(alternatives.size(), others.size()))
                .mapToObj(at ->
                        new TextTree("", alternatives.get(at % alternatives.size()), others.get(at % others.size())))
                .toList());
    }

    TextValue or(TextValue other) {
        List<TextTree> both = new ArrayList<>(alternatives);
        other.alternatives.stream().filter(tree -> !alternatives.contains(tree)).forEach(both::add);
        if (both.size() > MOST_ALTERNATIVES) {
            both.subList(MOST_ALTERNATIVES - 1, both.size()).clear();
            both.addAll(UNKNOWN.alternatives);
        }
        return new TextValue(both);
    }
}
