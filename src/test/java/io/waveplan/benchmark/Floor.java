package io.waveplan.benchmark;

import de.siegmar.fastcsv.reader.CsvReader;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** The least that any planner must do: read the input and split it into tokens, on one thread. */
public final class Floor {
    private static final JsonFactory JSON = new JsonFactory();

    private Floor() {}

    /** The floor of the command line, which has to start Java too. */
    public static void main(String[] args) throws IOException {
        read(Path.of(args[0]));
    }

    static void read(Path input) throws IOException {
        String name = input.toString();
        if (name.endsWith(".json")) {
            tokenise(JSON.createParser(ObjectReadContext.empty(), Files.readAllBytes(input)));
        } else if (name.endsWith(".jsonl")) {
            tokenise(JSON.createParser(ObjectReadContext.empty(), Files.newInputStream(input)));
        } else if (name.endsWith(".zip")) {
            readZip(input);
        } else if (name.endsWith(".csv") || name.endsWith(".xlsx")) {
            Spreadsheets.read(input);
        } else if (Files.isDirectory(input)) {
            try (DirectoryStream<Path> children = Files.newDirectoryStream(input)) {
                for (Path child : children) {
                    read(child);
                }
            }
        }
    }

    static void tokenise(byte[] json) {
        tokenise(JSON.createParser(ObjectReadContext.empty(), json));
    }

    private static void readZip(Path input) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(new BufferedInputStream(Files.newInputStream(input)))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                tokenise(zip.readAllBytes());
            }
        }
    }

    private static void tokenise(JsonParser parser) {
        try (parser) {
            while (parser.nextToken() != null) {
                // Only the tokens' kinds are found; no string is made.
            }
        }
    }

    /** Apart, so that the command line's floor loads no more than Jackson's core. */
    private static final class Spreadsheets {
        static void read(Path input) throws IOException {
            if (input.toString().endsWith(".csv")) {
                try (var csv = CsvReader.builder().ofCsvRecord(input)) {
                    csv.forEach(row -> {});
                }
                return;
            }
            try (var workbook = new ReadableWorkbook(input.toFile())) {
                for (var sheet : workbook.getSheets().toList()) {
                    try (var rows = sheet.openStream()) {
                        rows.forEach(row -> {});
                    }
                }
            }
        }
    }
}
