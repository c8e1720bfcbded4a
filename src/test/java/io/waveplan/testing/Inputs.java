package io.waveplan.testing;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.estate.Estate;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.Unit;
import io.waveplan.intake.EstateReader;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.input.Input;
import io.waveplan.intake.input.InputLimits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.assertj.core.api.AbstractThrowableAssert;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import tools.jackson.databind.JsonNode;

/** Plans from files that are written out in a test, and says what became of them. */
public final class Inputs {
    private Inputs() {}

    /** Files from names and contents in turn. */
    public static Packed files(String... namesAndContents) {
        Packed files = new Packed();
        for (int at = 0; at < namesAndContents.length; at += 2) {
            files.add(namesAndContents[at], namesAndContents[at + 1]);
        }
        return files;
    }

    /** The files as if each was chosen by the user. */
    public static Input given(Packed files) {
        return handler -> {
            for (Map.Entry<String, byte[]> file : files.files().entrySet()) {
                Plans.upload(file.getKey(), file.getValue()).forEachFile(handler);
            }
        };
    }

    /** The files as if they were found in a folder. */
    public static Input found(Packed files) {
        return handler -> Plans.upload("in.zip", files.zip()).forEachFile(handler);
    }

    public static JsonNode plan(String objects, String dependencies) {
        return Plans.of(given(files("objects.csv", objects, "dependencies.csv", dependencies)));
    }

    public static ReadResult read(Input input) {
        try {
            return EstateReader.read(input, InputLimits.DEFAULT, units -> {});
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each need as {@code "caller -> target"} by id, with the reason if the target isn't planned. */
    public static List<String> needs(ReadResult reading) {
        Estate estate = reading.estate();
        List<String> needs = new ArrayList<>();
        for (int unit = 0; unit < estate.units().size(); unit++) {
            for (int edge = estate.firstEdge(unit); edge < estate.endEdge(unit); edge++) {
                Unit target = estate.unit(estate.target(edge));
                String reason = target.exclusion() == null
                        ? ""
                        : " (" + target.exclusion().word() + ")";
                needs.add(estate.unit(unit).id() + " -> " + target.id() + reason);
            }
        }
        return needs;
    }

    /** Each planned object as {@code "id TYPE"}. */
    public static List<String> objects(ReadResult reading) {
        return reading.estate().units().stream()
                .filter(Unit::isPlanned)
                .map(unit -> unit.id() + " " + unit.type().category())
                .toList();
    }

    public static Unit unit(ReadResult reading, String id) {
        return reading.estate().units().stream()
                .filter(unit -> unit.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    public static AbstractThrowableAssert<?, ? extends Throwable> assertRefused(Input input) {
        return assertThatThrownBy(() -> read(input)).isInstanceOf(InvalidInputException.class);
    }

    /** A workbook from sheet names and unquoted CSV in turn. Digits become numbers, as they would when typed. */
    public static byte[] workbook(String... namesAndContents) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook book = new Workbook(bytes, "test", "1.0")) {
            for (int at = 0; at < namesAndContents.length; at += 2) {
                Worksheet sheet = book.newWorksheet(namesAndContents[at]);
                List<String> lines = namesAndContents[at + 1].lines().toList();
                for (int row = 0; row < lines.size(); row++) {
                    String[] cells = lines.get(row).split(",", -1);
                    for (int column = 0; column < cells.length; column++) {
                        if (StringUtils.isNumeric(cells[column])) {
                            sheet.value(row, column, Double.parseDouble(cells[column]));
                        } else if (!cells[column].isEmpty()) {
                            sheet.value(row, column, cells[column]);
                        }
                    }
                }
            }
        }
        return bytes.toByteArray();
    }
}
