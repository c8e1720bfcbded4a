package io.waveplan.estate;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EstateCodecTest {
    @Test
    void readsBackEveryUnitAndEdge() throws IOException {
        EstateBuilder builder = new EstateBuilder();
        Unit routine = Unit.of("p", new Name("DW", "dbo", "pay", "größe", "pay.größe(int)"), ObjectType.of("odd type"))
                .definedBy("p.sql", new Definition(7, "x".repeat(70_000), List.of("It runs dynamic SQL.")));
        builder.add(
                routine,
                List.of(new Need("t", Relations.of("INSERT", "SELECT")), new Need("ghost", Relations.NONE)),
                "");
        builder.add(
                Unit.of("t", Name.of("DW", "dbo", "t"), ObjectType.of("table")).withVolume(new Volume(0L, null, 1.5)),
                List.of(new Need("t", Relations.of("INSERT", "SELECT"))),
                "");
        Estate written = builder.build();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        EstateCodec.write(written, new DataOutputStream(bytes));

        Estate read = EstateCodec.read(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())));

        assertThat(read.units()).hasSize(3).isEqualTo(written.units());
        assertThat(edges(read)).hasSize(3).isEqualTo(edges(written));
    }

    private static List<String> edges(Estate estate) {
        return IntStream.range(0, estate.units().size())
                .boxed()
                .flatMap(unit -> IntStream.range(estate.firstEdge(unit), estate.endEdge(unit))
                        .mapToObj(edge -> unit + " " + estate.target(edge) + " " + estate.relations(edge)))
                .toList();
    }
}
