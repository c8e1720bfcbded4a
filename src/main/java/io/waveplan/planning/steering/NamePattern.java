package io.waveplan.planning.steering;

import io.waveplan.estate.Name;
import io.waveplan.estate.Phase;
import io.waveplan.estate.Unit;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** A pattern with {@code *} and {@code ?}, which ignores letter case and quoting. */
public final class NamePattern {
    private final String folded;

    public NamePattern(String text) {
        this.folded = Name.fold(text.strip());
    }

    public static boolean hasWildcard(String text) {
        return StringUtils.containsAny(text, '*', '?');
    }

    /** The folded names that a pattern is tested against: every suffix of the unit's name, and an ETL unit's file. */
    public static List<String> namesOf(Unit unit) {
        Name name = unit.name();
        List<String> names = new ArrayList<>();
        String simple = Name.fold(name.simple());
        addSuffixes(names, name, simple);
        if (!name.packageName().isEmpty()) {
            addSuffixes(names, name, Name.fold(name.packageName()) + "." + simple);
        }
        if (!name.canonical().isEmpty()) {
            names.add(Name.fold(name.canonical()));
            if (name.canonical().endsWith(")")) {
                names.add(Name.fold(name.qualified()));
            }
        }
        if (unit.type().phase() == Phase.ETL && !unit.fileName().isEmpty()) {
            String path = Name.fold(unit.fileName());
            String file = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
            names.addAll(List.of(path, file, StringUtils.substringBeforeLast(file, ".")));
        }
        return names;
    }

    /** The pattern in the form in which it is compared. */
    public String folded() {
        return folded;
    }

    public boolean matchesAny(List<String> foldedNames) {
        for (String name : foldedNames) {
            if (matches(name)) {
                return true;
            }
        }
        return false;
    }

    /** Only the last star is ever retried (Cox, "Glob Matching Can Be Simple And Fast Too"): O(name * pattern). */
    private boolean matches(String name) {
        int inName = 0;
        int inPattern = 0;
        int afterStar = -1;
        int starEnd = 0;
        while (inName < name.length()) {
            int wanted = inPattern < folded.length() ? folded.codePointAt(inPattern) : -1;
            int found = name.codePointAt(inName);
            if (wanted == '*') {
                afterStar = ++inPattern;
                starEnd = inName;
            } else if (wanted == '?' || wanted == found) {
                inPattern += Character.charCount(wanted);
                inName += Character.charCount(found);
            } else if (afterStar >= 0) {
                inPattern = afterStar;
                starEnd = name.offsetByCodePoints(starEnd, 1);
                inName = starEnd;
            } else {
                return false;
            }
        }
        while (inPattern < folded.length() && folded.charAt(inPattern) == '*') {
            inPattern++;
        }
        return inPattern == folded.length();
    }

    private static void addSuffixes(List<String> names, Name name, String last) {
        String suffix = last;
        names.add(suffix);
        for (String outer : List.of(name.schema(), name.database())) {
            if (!outer.isEmpty()) {
                suffix = Name.fold(outer) + "." + suffix;
                names.add(suffix);
            }
        }
    }
}
