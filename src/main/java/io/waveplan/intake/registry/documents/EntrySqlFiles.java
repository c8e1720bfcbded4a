package io.waveplan.intake.registry.documents;

import io.waveplan.intake.format.ShortList;
import io.waveplan.intake.input.Input;
import io.waveplan.intake.input.InputFile;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.intake.input.UnpackingHandler;
import io.waveplan.intake.registry.FullEntryReader.FullEntry;
import java.io.IOException;
import java.io.Reader;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.lang3.Strings;

/**
 * The SQL files that entries name. A path from an entry is only compared with the names of the input's own files, and
 * never reaches the file system.
 */
final class EntrySqlFiles {
    /** No file on disk has a longer one, and the folders above a path take the square of its length. */
    private static final int LONGEST_PATH = 4096;

    private final InputLimits limits;
    private final RegistryDocuments.DocumentHandler sink;
    private final Map<String, UnitsOfFile> unitsByFile = new HashMap<>();
    private final Set<String> folders = new HashSet<>();
    private final List<String> notText = new ArrayList<>();

    private final Map<String, DatabaseBindings> bindingsByFile = new HashMap<>();
    private final Set<String> unreadBindings = new HashSet<>();
    private final Set<String> unbound = new LinkedHashSet<>();
    private final List<String> warnings = new ArrayList<>();
    private boolean postponed;

    private record UnitsOfFile(List<String> bySource, List<String> byConversion, String bindingsFile) {}

    /** The files that one entry names, as the input would; empty for none. */
    record SqlPaths(String source, String converted, String bindings) {
        static SqlPaths by(FullEntry entry) {
            UnitKind kind = UnitKind.of(entry.document());
            // Their sources are packages, reports and the like.
            boolean hasSql = kind != UnitKind.ETL && kind != UnitKind.CUSTOM;
            return new SqlPaths(
                    hasSql ? fileOf(entry, "source") : "",
                    fileOf(entry, "converted"),
                    comparable(entry.project() + DatabaseBindings.FILE));
        }

        private static String fileOf(FullEntry entry, String side) {
            String path = entry.document()
                    .path("files")
                    .path(side)
                    .path("path")
                    .asString("")
                    .replace('\\', '/');
            return path.isEmpty() ? "" : comparable(entry.project() + Strings.CS.removeStart(path, "./"));
        }
    }

    EntrySqlFiles(InputLimits limits, RegistryDocuments.DocumentHandler sink) {
        this.limits = limits;
        this.sink = sink;
    }

    void add(String id, SqlPaths files) {
        add(id, files.source, files.bindings, UnitsOfFile::bySource);
        add(id, files.converted, files.bindings, UnitsOfFile::byConversion);
        if (!files.converted.isEmpty() && unreadBindings.add(files.bindings)) {
            addFoldersOf(files.bindings);
        }
    }

    /** Hands over the files that were noted, and returns the warnings. */
    List<String> readFrom(Input input) throws IOException {
        pass(input);
        // SQL with tokens may come before the file that binds them, and is read again so that none is held in memory.
        if (postponed) {
            unreadBindings.clear();
            pass(input);
        }
        if (!notText.isEmpty()) {
            warnings.add("The SQL in %s was not kept, as it is no text. Save it as UTF-8, and load it again."
                    .formatted(ShortList.of(notText, 5)));
        }
        if (!unbound.isEmpty()) {
            warnings.add(DatabaseBindings.unboundMessage(List.copyOf(unbound)));
        }
        return warnings;
    }

    private void pass(Input input) throws IOException {
        if (!unitsByFile.isEmpty()) {
            input.forEachFile(new UnpackingHandler(
                    limits, file -> readIfBindings(file) || readIfNamed(file), (name, forPlan) -> leadsToCode(name)));
        }
    }

    private void add(String id, String name, String bindingsFile, Function<UnitsOfFile, List<String>> side) {
        if (!name.isEmpty()) {
            side.apply(unitsByFile.computeIfAbsent(
                            name,
                            first -> new UnitsOfFile(new ArrayList<>(1), new ArrayList<>(1), bindingsFile.intern())))
                    .add(id);
            addFoldersOf(name);
        }
    }

    private void addFoldersOf(String name) {
        int slash = name.length() > LONGEST_PATH ? -1 : name.lastIndexOf('/');
        while (slash > 0 && folders.add(name.substring(0, slash))) {
            slash = name.lastIndexOf('/', slash - 1);
        }
    }

    private boolean readIfBindings(InputFile file) throws IOException {
        String name = comparable(file.name());
        if (!unreadBindings.remove(name)) {
            return false;
        }
        List<String> faults = new ArrayList<>();
        textOf(file)
                .ifPresentOrElse(
                        yaml -> bindingsByFile.put(name, DatabaseBindings.parse(yaml, faults::add)),
                        () -> faults.add("it is no text"));
        if (!faults.isEmpty()) {
            warnings.add("Not all of %s was used, as %s. Mend it, and load it again."
                    .formatted(file.name(), ShortList.of(faults, 5)));
        }
        return true;
    }

    private boolean leadsToCode(String fileName) {
        String name = comparable(fileName);
        return unitsByFile.containsKey(name)
                || unreadBindings.contains(name)
                || folders.contains(name)
                || name.endsWith(".gz");
    }

    private boolean readIfNamed(InputFile file) throws IOException {
        UnitsOfFile units = unitsByFile.remove(comparable(file.name()));
        if (units == null) {
            return false;
        }
        Optional<String> sql = textOf(file);
        if (sql.isEmpty()) {
            notText.add(file.name());
            return true;
        }
        if (!units.byConversion.isEmpty()
                && unreadBindings.contains(units.bindingsFile)
                && DatabaseBindings.mayHaveTokens(sql.get())) {
            unitsByFile.put(comparable(file.name()), units);
            postponed = true;
            return true;
        }
        if (!units.bySource.isEmpty()) {
            sink.sourceSql(units.bySource, sql.get());
        }
        if (!units.byConversion.isEmpty()) {
            String bound = bindingsByFile
                    .getOrDefault(units.bindingsFile, DatabaseBindings.NONE)
                    .bind(sql.get());
            unbound.addAll(DatabaseBindings.tokensIn(bound));
            sink.convertedSql(units.byConversion, bound);
        }
        return true;
    }

    private Optional<String> textOf(InputFile file) throws IOException {
        try (Reader content = file.text()) {
            String text = limits.entry().readAll(content, file.name());
            return text.indexOf(0) < 0 ? Optional.of(text) : Optional.empty();
        }
    }

    /** macOS stores an accented letter of a file's name as two characters. */
    private static String comparable(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC);
    }
}
