package io.waveplan.sql.lexer;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A table of a few thousand ASCII words at most, which is asked in any letter case and without making a string. */
public final class WordTable<T> {
    private static final int SLOTS = 2048;

    private final List<@Nullable ChainedWord<T>> slots = new ArrayList<>(Collections.nCopies(SLOTS, null));

    private record ChainedWord<T>(
            char[] word, T value, @Nullable ChainedWord<T> next) {}

    public static WordTable<Boolean> setOf(String words) {
        return new WordTable<Boolean>().put(true, words);
    }

    /** Gives the value to each of the words, which are separated by white space. */
    public WordTable<T> put(T value, String words) {
        for (String word : StringUtils.split(words)) {
            char[] letters = word.toCharArray();
            for (int at = 0; at < letters.length; at++) {
                letters[at] = (char) lowerCase(letters[at]);
            }
            int slot = slot(letters, 0, letters.length);
            slots.set(slot, new ChainedWord<>(letters, value, slots.get(slot)));
        }
        return this;
    }

    @Nullable
    T get(char[] text, int start, int end) {
        for (ChainedWord<T> entry = slots.get(slot(text, start, end)); entry != null; entry = entry.next) {
            if (entry.word.length == end - start && matches(entry.word, text, start)) {
                return entry.value;
            }
        }
        return null;
    }

    public boolean contains(String word) {
        return !word.isEmpty() && get(word.toCharArray(), 0, word.length()) != null;
    }

    private static boolean matches(char[] word, char[] text, int start) {
        for (int at = 0; at < word.length; at++) {
            if (word[at] != lowerCase(text[start + at])) {
                return false;
            }
        }
        return true;
    }

    /** Three letters and the length tell most words apart, and cost the same for a word of any length. */
    private static int slot(char[] text, int start, int end) {
        int letters =
                lowerCase(text[start]) * 961 + lowerCase(text[(start + end) >>> 1]) * 31 + lowerCase(text[end - 1]);
        return (letters * 7 + (end - start) * 131) & (SLOTS - 1);
    }

    private static int lowerCase(char letter) {
        return letter | 0x20;
    }
}
