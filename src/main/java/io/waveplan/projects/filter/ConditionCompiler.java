package io.waveplan.projects.filter;

import io.waveplan.projects.filter.Operand.LiteralOperand;
import io.waveplan.projects.filter.Operand.PathOperand;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.BooleanValue;
import net.sf.jsqlparser.expression.DoubleValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression.KeyWord;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Turns a syntax tree into a condition, and refuses every node that it doesn't know. */
final class ConditionCompiler {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Pattern KEY = Pattern.compile("(?:\"[^\"]*+\")++|[^.]++");
    private static final PathOperand OBJECT_TYPE = new PathOperand(List.of("source", "objectType"));
    private static final IntPredicate EQUAL = sign -> sign == 0;
    private static final IntPredicate AT_LEAST = sign -> sign >= 0;
    private static final IntPredicate AT_MOST = sign -> sign <= 0;
    private static final Map<String, IntPredicate> COMPARISONS = Map.of(
            "=", EQUAL,
            "<>", EQUAL.negate(),
            "!=", EQUAL.negate(),
            ">=", AT_LEAST,
            "<", AT_LEAST.negate(),
            "<=", AT_MOST,
            ">", AT_MOST.negate());

    private final Set<String> paths = new HashSet<>();
    private final WhereParser parser;
    private @Nullable String hint;

    ConditionCompiler(WhereParser parser) {
        this.parser = parser;
    }

    WhereClause compile() {
        DocumentCondition condition = condition(parser.tree());
        return new WhereClause(condition, paths, hint);
    }

    private DocumentCondition condition(Expression written) {
        Expression expression = withoutParentheses(written);
        if (expression instanceof AndExpression and) {
            return DocumentCondition.all(terms(and));
        }
        if (expression instanceof OrExpression or) {
            return DocumentCondition.any(terms(or));
        }
        if (expression instanceof NotExpression not) {
            return condition(not.getExpression()).negatedIf(true);
        }
        if (expression instanceof ComparisonOperator comparison) {
            return comparison(comparison);
        }
        if (expression instanceof InExpression in) {
            return in(in).negatedIf(in.isNot());
        }
        if (expression instanceof Between between) {
            return between(between).negatedIf(between.isNot());
        }
        if (expression instanceof LikeExpression like) {
            return like(like).negatedIf(like.isNot());
        }
        if (expression instanceof IsNullExpression is) {
            Operand value = operand(is.getLeftExpression());
            DocumentCondition isNull = document -> TruthValue.of(JsonComparison.isNull(value.valueIn(document)));
            return isNull.negatedIf(is.isNot());
        }
        if (expression instanceof IsBooleanExpression is) {
            DocumentCondition inner = condition(is.getLeftExpression());
            TruthValue wanted = TruthValue.of(is.isTrue());
            DocumentCondition same = document -> TruthValue.of(inner.evaluate(document) == wanted);
            return same.negatedIf(is.isNot());
        }
        Operand flag = operand(expression);
        if (flag instanceof LiteralOperand literal
                && !literal.value().isBoolean()
                && !literal.value().isNull()) {
            throw unsupported("a value as a condition", expression);
        }
        return document -> JsonComparison.truth(flag.valueIn(document));
    }

    /** A chain of one operator leans left, and is too long for recursion. */
    private List<DocumentCondition> terms(BinaryExpression chain) {
        Deque<Expression> terms = new ArrayDeque<>();
        Expression rest = chain;
        while (rest instanceof BinaryExpression link && chain.getClass().isInstance(link)) {
            terms.addFirst(link.getRightExpression());
            rest = link.getLeftExpression();
        }
        terms.addFirst(rest);
        return terms.stream().map(this::condition).toList();
    }

    private DocumentCondition comparison(ComparisonOperator comparison) {
        IntPredicate test = COMPARISONS.get(StringUtils.deleteWhitespace(comparison.getStringExpression()));
        if (test == null || comparison.getOldOracleJoinSyntax() != 0) {
            throw unsupported("this comparison", comparison);
        }
        return compare(operand(comparison.getLeftExpression()), operand(comparison.getRightExpression()), test);
    }

    private DocumentCondition in(InExpression in) {
        if (!(in.getRightExpression() instanceof ParenthesedExpressionList<?> list)
                || list.isEmpty()
                || in.getOldOracleJoinSyntax() != 0) {
            throw unsupported("IN without a list of values in parentheses", in);
        }
        Operand value = operand(in.getLeftExpression());
        List<DocumentCondition> matches = new ArrayList<>();
        list.forEach(member -> matches.add(compare(value, operand(member), EQUAL)));
        return DocumentCondition.any(matches);
    }

    private DocumentCondition between(Between between) {
        Operand value = operand(between.getLeftExpression());
        return DocumentCondition.all(List.of(
                compare(value, operand(between.getBetweenExpressionStart()), AT_LEAST),
                compare(value, operand(between.getBetweenExpressionEnd()), AT_MOST)));
    }

    private DocumentCondition like(LikeExpression like) {
        int escape = LikePattern.NO_ESCAPE;
        if (like.getEscape() != null) {
            int[] characters = text(like.getEscape()).codePoints().toArray();
            if (characters.length != 1) {
                throw unsupported("an ESCAPE that isn't one character", like);
            }
            escape = characters[0];
        }
        LikePattern pattern =
                new LikePattern(text(like.getRightExpression()), escape, like.getLikeKeyWord() == KeyWord.ILIKE);
        Operand operand = operand(like.getLeftExpression());
        return document -> {
            JsonNode value = operand.valueIn(document);
            return JsonComparison.isNull(value) || value.isContainer()
                    ? TruthValue.UNKNOWN
                    : TruthValue.of(pattern.matches(value.asString()));
        };
    }

    private DocumentCondition compare(Operand left, Operand right, IntPredicate test) {
        if (isEtlByType(left, right) || isEtlByType(right, left)) {
            hint = "No unit has source.objectType = 'etl': an ETL unit's objectType is 'other'. Use kind = 'etl'.";
        } else if (hint == null
                && left instanceof PathOperand
                && right instanceof PathOperand path
                && path.keys().size() == 1) {
            hint = "%1$s is read as a path. If it is a text, write '%1$s'.".formatted(path.dotted());
        } else if (hint == null
                && right instanceof LiteralOperand literal
                && literal.value().isNull()) {
            hint = "A comparison with NULL is never true. Use IS NULL or IS NOT NULL.";
        }
        return document -> JsonComparison.compare(left.valueIn(document), right.valueIn(document), test);
    }

    private static boolean isEtlByType(Operand path, Operand value) {
        return path.equals(OBJECT_TYPE)
                && value instanceof LiteralOperand literal
                && literal.value().asString("").equalsIgnoreCase("etl");
    }

    private String text(Expression expression) {
        if (operand(expression) instanceof LiteralOperand literal
                && literal.value().isString()) {
            return literal.value().stringValue();
        }
        throw unsupported("a pattern that isn't a text in single quotes", expression);
    }

    private Operand operand(Expression written) {
        Expression expression = withoutParentheses(written);
        if (expression instanceof Column column && column.getOldOracleJoinSyntax() == 0) {
            return path(column);
        }
        if (expression instanceof StringValue text) {
            return new LiteralOperand(NODES.stringNode(unquoted(parser.asWritten(text))));
        }
        if (expression instanceof BooleanValue truth) {
            return new LiteralOperand(NODES.booleanNode(truth.getValue()));
        }
        if (expression instanceof NullValue) {
            return new LiteralOperand(NODES.nullNode());
        }
        Expression digits = expression instanceof SignedExpression signed ? signed.getExpression() : expression;
        if (digits instanceof LongValue || digits instanceof DoubleValue) {
            return number(expression);
        }
        if (expression instanceof BinaryExpression operation) {
            throw InvalidWhereException.unsupported("the operator " + operation.getStringExpression() + " here");
        }
        throw unsupported("this expression", expression);
    }

    private PathOperand path(Column column) {
        PathOperand path = new PathOperand(KEY.matcher(parser.asWritten(column))
                .results()
                .map(key -> key.group().startsWith("\"") ? unquoted(key.group()) : key.group())
                .toList());
        paths.add(path.dotted());
        return path;
    }

    private static String unquoted(String quoted) {
        String quote = quoted.substring(0, 1);
        return quoted.substring(1, quoted.length() - 1).replace(quote + quote, quote);
    }

    private LiteralOperand number(Expression expression) {
        try {
            BigDecimal number = new BigDecimal(expression.toString());
            boolean small = number.scale() == 0 && number.precision() < 10;
            return new LiteralOperand(small ? NODES.numberNode(number.intValue()) : NODES.numberNode(number));
        } catch (NumberFormatException e) {
            throw unsupported("this number", expression);
        }
    }

    private static Expression withoutParentheses(Expression expression) {
        return expression instanceof ParenthesedExpressionList<?> list && list.size() == 1
                ? withoutParentheses(list.get(0))
                : expression;
    }

    private InvalidWhereException unsupported(String what, Expression expression) {
        return InvalidWhereException.unsupported(
                what + ": " + StringUtils.abbreviate(parser.asWritten(expression), 80));
    }
}
