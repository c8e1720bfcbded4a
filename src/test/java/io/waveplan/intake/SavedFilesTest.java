package io.waveplan.intake;

import static io.waveplan.testing.Inputs.assertRefused;
import static io.waveplan.testing.Inputs.files;
import static io.waveplan.testing.Inputs.found;
import static io.waveplan.testing.Inputs.given;
import static io.waveplan.testing.Inputs.needs;
import static io.waveplan.testing.Inputs.objects;
import static io.waveplan.testing.Inputs.read;
import static io.waveplan.testing.Inputs.unit;
import static io.waveplan.testing.Inputs.workbook;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.waveplan.estate.Volume;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.input.Input;
import io.waveplan.testing.Inputs;
import io.waveplan.testing.Packed;
import io.waveplan.testing.Plans;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A table as people save it reads like a clean one, or is refused with its file, line and cause. */
class SavedFilesTest {
    private static final String CLEAN = """
            schema,name,type,referenced_schema,referenced_name,referenced_type
            sales,Übersicht,view,sales,注文,table
            sales,Order Details,view,sales,Übersicht,view
            """;

    static Stream<Arguments> savings() {
        Charset utf16 = StandardCharsets.UTF_16LE;
        String header = CLEAN.lines().findFirst().orElseThrow() + "\n";
        return Stream.of(
                arguments("BOM", "\uFEFF" + CLEAN, UTF_8, 0),
                arguments(
                        "PowerShell",
                        "\uFEFF#TYPE System.Data.DataRow\n" + CLEAN.replaceAll("[^,\n]+", "\"$0\""),
                        utf16,
                        1),
                arguments("UTF-16BE", CLEAN, StandardCharsets.UTF_16, 0),
                arguments("CRLF", CLEAN.replace("\n", "\r\n"), UTF_8, 0),
                arguments("CR", CLEAN.replace('\n', '\r'), UTF_8, 0),
                arguments("tabs", CLEAN.replace(',', '\t'), UTF_8, 0),
                arguments("sep", "sep=;\n" + CLEAN.replace(',', ';'), UTF_8, 1),
                arguments("title", "Dependencies, by name\nDatabase,Shop\n\n" + CLEAN, UTF_8, 2),
                arguments("blank rows", CLEAN.replace("\n", "\n,,,,,\n\n"), UTF_8, 0),
                arguments("SSMS", CLEAN + "\n(2 rows affected)\n\nCompletion time: 2026-01-31T09:30:00", UTF_8, 2),
                arguments(
                        "sqlcmd",
                        CLEAN.replace(header, header + "------,----,----,--,--,--\n") + "(2 row(s) affected)",
                        UTF_8,
                        2),
                arguments("psql", CLEAN.replace(",", " | ") + "(2 rows)", UTF_8, 1),
                arguments("header again", CLEAN + header, UTF_8, 1),
                arguments(
                        "headings",
                        CLEAN.replace(header, header.toUpperCase(Locale.ROOT).replace('_', ' ')),
                        UTF_8,
                        0),
                arguments("extra columns", CLEAN.replace("\n", ",\"a note,\nlong\"\n"), UTF_8, 0),
                arguments("padding", CLEAN.replace(",", "\u00A0, "), UTF_8, 0),
                arguments("remark", CLEAN + "Exported by the DBA team,,,,,", UTF_8, 1));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("savings")
    void readsLikeTheCleanFile(String way, String text, Charset charset, int reported) {
        ReadResult reading = read(found(new Packed().add("EXPORT.CSV", text.getBytes(charset))));

        assertThat(objects(reading))
                .containsExactly("sales.Order Details VIEW", "sales.Übersicht VIEW", "sales.注文 TABLE");
        assertThat(needs(reading))
                .containsExactly("sales.Order Details -> sales.Übersicht", "sales.Übersicht -> sales.注文");
        assertThat(reading.rows().used()).isEqualTo(2);
        assertThat(reading.rows().reportedCount()).isEqualTo(reported);
        assertThat(reading.rows().read()).isEqualTo(2 + reported);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            , | rows         | 1,234,567   | 1234567
            , | rows         | 1,234       | 1234
            , | rows         | 12,34,567   | 1234567
            , | rows         | 1 234 567   | 1234567
            , | rows         | 1.5E+07     | 15000000
            , | rows         | 1200.0      | 1200
            , | rows         | １２        | 12
            ; | rows         | 1.234.567   | 1234567
            ; | rows         | 1.234       | 1234
            , | bytes        | 1.5 GB      | 1500000000
            , | bytes        | 2KiB        | 2048
            ; | effort_hours | 1,5         | 1.5
            ; | effort_hours | 1.234,5     | 1234.5
            , | effort_hours | 1.125       | 1.125
            """)
    void readsNumbers(String separator, String column, String written, double value) {
        String table = "name%s%s\nt%s\"%s\"".formatted(separator, column, separator, written);

        Volume volume = unit(read(given(files("objects.csv", table))), "t").volume();

        assertThat(Stream.<Number>of(volume.rows(), volume.bytes(), volume.effortHours())
                        .filter(Objects::nonNull)
                        .map(Number::doubleValue))
                .containsExactly(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name,rows;t,1.234                 | line 2: rows '1.234' could have a decimal mark or a thousands mark
            name,effort_hours;t,"1,234"       | line 2: effort_hours '1,234' could have
            name,rows;t,many                  | line 2: rows 'many' is not a number
            name,rows;t,-1                    | line 2: rows '-1' is not a number
            name,rows;t,1e30                  | line 2: rows '1e30' is too large
            name,rows;t,1,234                 | line 2: the row has more cells than the header
            name,in_scope;t,maybe             | line 2: in_scope 'maybe' is neither yes nor no
            name,type;;t,table;"v,view;w,view | line 4: a quote in the row that starts here
            name,type;"t,table;v",view        | line 2: name 't,table v' runs over several lines
            name,type;,table                  | line 2: the row has no name
            name,type;#REF!,table             | line 2: name '#REF!' is a formula
            name,type;a\33b,table             | line 2: name 'a b' has the control character U+001B
            name,type;t,table;name,referenced_name,type | line 1: this looks like the header of another table
            name,type;t,table;name,rows       | line 3: this looks like the header of another table
            name,Name;a,b                     | line 1: two columns are headed
            name,rows;t,1;t,2                 | line 3: t has another size here than in objects.csv, line 2
            id,name;1,a;1,b                   | line 3: the id '1' belongs to another object
            t,table;v,view                    | line 1: found no header
            """)
    void namesTheLineAndTheCause(String table, String message) {
        assertRefused(given(files("objects.csv", table.replace(';', '\n'))))
                .hasMessageStartingWith("objects.csv, " + message);
    }

    @Test
    void readsANameInACodePage() {
        byte[] table = "name,type,note\nt,table,café\nÜbersicht,view,".getBytes(StandardCharsets.ISO_8859_1);

        assertThat(Inputs.objects(Inputs.read(Plans.upload("objects.csv", table))))
                .contains("Übersicht VIEW");
    }

    @Test
    void saysThatUtf16NeedsItsMark() {
        assertRefused(Plans.upload("objects.csv", "name,type\nt,table".getBytes(StandardCharsets.UTF_16LE)))
                .hasMessageContaining("UTF-8");
    }

    @Test
    void readsTheSheetsOfAWorkbookUnderAnyName() throws IOException {
        byte[] book = workbook(
                "Read me", "Ask the DBA team",
                "Sheet2", "Inventory\n\n,name,type,rows\n,t,table,20000000\n,2024,view\n,Total,,20000000",
                "Sheet3", "name,depends on\n2024,t");

        for (Input input : List.of(Plans.upload("upload", book), found(new Packed().add("a/Estate.XLSX", book)))) {
            ReadResult reading = read(input);

            assertThat(needs(reading)).containsExactly("2024 -> t");
            assertThat(objects(reading)).hasSize(2);
            assertThat(unit(reading, "t").volume().rows()).isEqualTo(20_000_000);
            assertThat(reading.warnings()).anyMatch(warning -> warning.contains("(sheet Read me)"));
        }
    }

    @Test
    void namesTheSheetAndRowOfAFault() throws IOException {
        assertRefused(Plans.upload("e.xlsx", workbook("Objects", "name,rows\n\nt,lots")))
                .hasMessageStartingWith("e.xlsx (sheet Objects), line 3: rows 'lots'");
    }

    @Test
    void refusesAWorkbookThatIsCutOff() throws IOException {
        byte[] book = workbook("Objects", "name,type\nt,table");

        assertRefused(Plans.upload("e.xlsx", Arrays.copyOf(book, book.length / 2)))
                .hasMessageContaining("the workbook can't be read");
    }

    @Test
    void aMarkdownFenceAndATypesSpellingMakeNoDifference() {
        String table = "```csv\nname,type\na,view.\nb,ｖｉｅｗ\n```\n";

        assertThat(Inputs.objects(Inputs.read(Plans.upload("objects.csv", table.getBytes(StandardCharsets.UTF_8)))))
                .containsExactly("a VIEW", "b VIEW");
    }
}
