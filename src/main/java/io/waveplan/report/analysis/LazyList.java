package io.waveplan.report.analysis;

import io.waveplan.graph.ObjectGraph;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntFunction;

/** A list whose elements are made when they are asked for, so that a million rows are never in memory together. */
public final class LazyList<T> extends AbstractList<T> implements RandomAccess {
    private final int size;
    private final IntFunction<T> element;

    private LazyList(int size, IntFunction<T> element) {
        this.size = size;
        this.element = element;
    }

    public static <T> List<T> of(int size, IntFunction<T> element) {
        return new LazyList<>(size, element);
    }

    public static List<String> ofIds(ObjectGraph graph, IntList objects) {
        return of(objects.size(), at -> graph.unit(objects.getInt(at)).id());
    }

    @Override
    public T get(int index) {
        return element.apply(Objects.checkIndex(index, size));
    }

    @Override
    public int size() {
        return size;
    }
}
