package io.waveplan.intake;

import static io.waveplan.testing.Inputs.found;
import static io.waveplan.testing.Inputs.needs;
import static io.waveplan.testing.Inputs.objects;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.input.Input;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.testing.Inputs;
import io.waveplan.testing.Packed;
import io.waveplan.testing.Plans;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncodingsTest {
    private static final Charset CYRILLIC = Charset.forName("windows-1251");
    private static final String FILLER = "-- nothing\n".repeat(60_000);

    @ParameterizedTest
    @CsvSource({
        "windows-1251, заказы клиенты товары",
        "windows-1252, Gebühr Straße Règlement Société Compañía",
        "windows-1253, Πελάτες Παραγγελίες Προϊόντα",
        "Shift_JIS, 顧客マスタ 注文の一覧 売上明細 表ソート",
        "EUC-KR, 고객정보 주문목록 상품 매출내역"
    })
    void aCodePageReadsAsUtf8Does(String encoding, String names) {
        Charset charset = Charset.forName(encoding);
        List<String> tables = List.of(names.split(" "));
        Packed scripts = Inputs.files("v.sql", "create view v as select * from " + String.join(", ", tables))
                .add("t.sql", tables(names.split(" ")).getBytes(charset));
        String csv = "name,referenced_name\r\nv," + String.join("\r\nv,", tables);
        List<String> needs = tables.stream().map(table -> "v -> " + table).toList();

        ReadResult reading = Inputs.read(found(scripts));

        assertThat(needs(reading)).containsExactlyInAnyOrderElementsOf(needs);

        assertThat(reading.warnings())
                .singleElement()
                .asString()
                .contains("t.sql", reading.text().encodings().get(0));
        assertThat(needs(Inputs.read(Plans.upload("dependencies.csv", csv.getBytes(charset)))))
                .isEqualTo(needs(Inputs.read(Plans.upload("dependencies.csv", csv.getBytes(UTF_8)))));
    }

    @Test
    void filesMayHaveSeveralCodePages() {
        Packed scripts = new Packed()
                .add("a.sql", tables("Заказы", "Клиенты", "Товары").getBytes(CYRILLIC))
                .add("b.sql", tables("Gebühr", "Straße", "Aufträge").getBytes(ISO_8859_1));

        assertThat(objects(Inputs.read(found(scripts)))).contains("Заказы TABLE", "Gebühr TABLE");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8", "windows-1251"})
    void theFirstByteOutsideAsciiMayComeLate(String encoding) {
        byte[] script = (FILLER + tables("Заказы", "Клиенты", "Товары") + FILLER).getBytes(Charset.forName(encoding));

        assertThat(objects(Inputs.read(Plans.upload("a.sql", script))))
                .containsExactly("Заказы TABLE", "Клиенты TABLE", "Товары TABLE");
    }

    @Test
    void theOptionNamesTheCodePageAndLeavesUtf8Alone() throws IOException {
        Packed scripts = Inputs.files("v.sql", "create view v as select * from Цены")
                .add("t.sql", tables("Цены").getBytes(Charset.forName("KOI8-R")));

        assertThat(needs(read(found(scripts), "koi8-r"))).containsExactly("v -> Цены");
        assertThat(read(found(scripts), "koi8-r").warnings()).isEmpty();
        assertThat(objects(read(Plans.upload("a.sql", tables("t").getBytes(UTF_16LE)), "UTF-16LE")))
                .containsExactly("t TABLE");
        assertThat(ReadOptions.parse(null, "1251").encoding()).isEqualTo(CYRILLIC);
        assertThatThrownBy(() -> ReadOptions.parse(null, "ansi!")).hasMessageContainingAll("'ansi!'", "windows-1252");
    }

    @Test
    void bytesThatAreNoTextAreAnErrorWithTheirLine() {
        byte[] damaged = ArrayUtils.addAll(
                (tables("Заказы") + FILLER).getBytes(UTF_8), tables("Цены").getBytes(CYRILLIC));

        Inputs.assertRefused(Plans.upload("a.sql", damaged)).hasMessageContainingAll("a.sql, line 60002", "encoding");
        assertThatThrownBy(() -> read(Plans.upload("objects.csv", "name\nt\nЦены".getBytes(CYRILLIC)), "UTF-8"))
                .hasMessageContaining("objects.csv, line 3");
    }

    @ParameterizedTest
    @CsvSource({"tá", "tМ", "表"})
    void validUtf8IsNeverTakenForACodePage(String name) {
        assertThat(objects(Inputs.read(Plans.upload("a.sql", tables(name).getBytes(UTF_8)))))
                .containsExactly(name + " TABLE");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8", "windows-1252"})
    void aNonBreakingSpaceIsWhiteSpace(String encoding) {
        byte[] script = "create table t (id int);\ncreate\u00a0view\u00a0v as select *\u00a0from\u00a0t;"
                .getBytes(Charset.forName(encoding));

        assertThat(needs(Inputs.read(Plans.upload("a.sql", script)))).containsExactly("v -> t");
    }

    @Test
    void aTerminalsColourCodesAreWhiteSpace() {
        String script =
                "\033[1;31mCREATE\033[0m TABLE [t] (id int)\033[m\nGO\ncreate view v as select * from \033[32m[t]\033[0m";
        ReadResult reading = Inputs.read(Plans.upload("a.sql", script.getBytes(UTF_8)));

        assertThat(needs(reading)).containsExactly("v -> [t]");
        assertThat(reading.rows().read()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void theRowsOfAMySqlDumpMayHoldBinary(boolean rowsComeFirst) {
        byte[] head = "/*!40101 SET NAMES utf8mb4 */;\nCREATE TABLE `t` (`b` blob) ENGINE=InnoDB;\n".getBytes(UTF_8);
        byte[] rows =
                "INSERT INTO `t` VALUES ('\u0089PNG\u00ff\\'');\nINSERT INTO `t` VALUES\n('\u00e9'),\n('\u0081');\n"
                        .getBytes(ISO_8859_1);
        byte[] table = "CREATE TABLE `Заказы` (`id` int) ENGINE=InnoDB;\n".getBytes(UTF_8);
        byte[] rest = rowsComeFirst ? ArrayUtils.addAll(rows, table) : ArrayUtils.addAll(table, rows);

        assertThat(objects(Inputs.read(Plans.upload("a.sql", ArrayUtils.addAll(head, rest)))))
                .containsExactlyInAnyOrder("`t` TABLE", "`Заказы` TABLE");
    }

    private static String tables(String... names) {
        return "create table " + String.join(" (id int);\r\ncreate table ", names) + " (id int);\r\n";
    }

    private static ReadResult read(Input input, String encoding) throws IOException {
        return EstateLoader.of(input).with(ReadOptions.parse(null, encoding)).read(InputLimits.DEFAULT, count -> {});
    }
}
