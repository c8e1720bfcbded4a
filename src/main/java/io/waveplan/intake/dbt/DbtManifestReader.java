package io.waveplan.intake.dbt;

import io.waveplan.estate.Estate;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.intake.dbt.DbtManifestParser.DbtNode;
import io.waveplan.intake.format.FormatReader;
import io.waveplan.intake.format.ReadContext;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.format.RowCounts;
import io.waveplan.intake.input.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Reads dbt manifests. Several are one estate, as long as they agree on the nodes that they share. */
public final class DbtManifestReader implements FormatReader {
    private static final int SNIFFED_BYTES = 8 * 1024;

    /** The address of the schema; or, where a tool has sorted the keys, the section that then comes first. */
    private static final Pattern MARK =
            Pattern.compile("\"dbt_schema_version\" *+: *+\"[^\"]*?/manifest\\\\?/v\\d|^ *+\\{ *+\"child_map\" *+:");

    private final ReadContext context;
    private final Map<String, DbtNode> nodes = new LinkedHashMap<>();
    private final SortedSet<String> files = new TreeSet<>();
    private final RowCounts rowCounts = new RowCounts();
    private int needCount;

    public DbtManifestReader(ReadContext context) {
        this.context = context;
    }

    @Override
    public String description() {
        return "a dbt manifest.json";
    }

    @Override
    public boolean accepts(InputFile file) throws IOException {
        if (!file.hasExtension(".json") && !file.isGiven()) {
            return false;
        }
        String start = file.asciiHead(SNIFFED_BYTES);
        return start.stripLeading().startsWith("{") && MARK.matcher(start).find();
    }

    @Override
    public void read(InputFile file) throws IOException {
        files.add(file.name());
        try (InputStream content = file.open()) {
            new DbtManifestParser(file.name(), context.limits().entry(), rowCounts, this::add).parse(content);
        }
    }

    @Override
    public Optional<ReadResult> finish() {
        if (nodes.isEmpty()) {
            return Optional.empty();
        }
        List<String> warnings = files.size() > 1
                ? List.of("Several manifests were planned as one estate: " + String.join(", ", files) + ".")
                : List.of();
        Estate estate = DbtLineage.of(nodes, context.limits());
        return Optional.of(new ReadResult(estate, "dbtManifest", List.copyOf(files), warnings, rowCounts));
    }

    private void add(DbtNode node) {
        DbtNode earlier = nodes.putIfAbsent(node.unit().id(), node);
        if (earlier == null) {
            needCount += node.needs().size() + node.foreignKeys().size();
            context.count(nodes.size(), needCount);
        } else if (!earlier.unit().equals(node.unit())
                || !earlier.needs().equals(node.needs())
                || !earlier.foreignKeys().equals(node.foreignKeys())) {
            throw InvalidInputException.duplicateId(node.unit().id(), earlier.file(), node.file());
        }
    }
}
