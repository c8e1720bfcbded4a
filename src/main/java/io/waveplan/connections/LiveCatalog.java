package io.waveplan.connections;

import io.waveplan.estate.Exclusion;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.Code;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.intake.EstateSource;
import io.waveplan.intake.Limits;
import io.waveplan.intake.ReadContext;
import io.waveplan.intake.Reading;
import io.waveplan.intake.RowLedger;
import io.waveplan.intake.names.Linker;
import io.waveplan.intake.names.Mention;
import io.waveplan.intake.names.References;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.function.IntConsumer;

/** Reads the tables and views of a PostgreSQL database, with the foreign keys and reads that it has recorded. */
record LiveCatalog(Database database, CatalogScope scope) implements EstateSource {
    private static final String RELATIONS = """
            select n.nspname, quote_ident(n.nspname), quote_ident(c.relname),
                   case c.relkind when 'v' then 'view' when 'm' then 'materializedView' else 'table' end,
                   quote_ident(tn.nspname), quote_ident(t.relname), need.verb
            from pg_class c join pg_namespace n on n.oid = c.relnamespace
            left join (select conrelid, confrelid, 'FOREIGN KEY' from pg_constraint where contype = 'f'
                       union select r.ev_class, d.refobjid, 'SELECT' from pg_rewrite r
                       join pg_depend d on d.classid = 'pg_rewrite'::regclass and d.objid = r.oid
                       where d.refclassid = 'pg_class'::regclass and d.refobjid <> r.ev_class
                      ) need (caller, target, verb) on need.caller = c.oid
            left join pg_class t on t.oid = need.target left join pg_namespace tn on tn.oid = t.relnamespace
            where c.relkind in ('r', 'p', 'v', 'm') and n.nspname !~ '^pg_|^information_schema$'
            """;

    @Override
    public Reading read(Limits limits, IntConsumer progress) {
        Set<Unit> units = new LinkedHashSet<>();
        References references = new References(database.name());
        ReadContext context = new ReadContext(limits, ForkJoinPool.commonPool(), progress);
        try (Connection connection = database.connect();
                PreparedStatement query = connection.prepareStatement(RELATIONS);
                ResultSet row = query.executeQuery()) {
            while (row.next()) {
                Unit unit =
                        Unit.of("", Name.of("", row.getString(2), row.getString(3)), ObjectType.of(row.getString(4)));
                boolean inScope = scope.schemas().isEmpty() || scope.schemas().contains(row.getString(1));
                units.add(inScope ? unit : unit.excluded(Exclusion.OUT_OF_SCOPE));
                if (row.getString(6) != null) {
                    Mention target = Mention.of(Name.of("", row.getString(5), row.getString(6)), null);
                    references.add(Mention.of(unit.name(), unit.type()), target, row.getString(7), 0);
                }
                context.count(units.size(), references.size());
            }
        } catch (SQLException e) {
            throw InvalidInputException.of(
                    Code.CATALOG_UNREADABLE, "Can't read %s (SQLSTATE %s).".formatted(database, e.getSQLState()));
        }
        if (units.stream().noneMatch(Unit::isPlanned)) {
            throw InvalidInputException.of(Code.NO_OBJECTS, "Found no objects in the scope of " + database + ".");
        }
        Linker.Linked linked = Linker.link(List.copyOf(units), List.of(references), new RowLedger(), context);
        return new Reading(linked.estate(), "liveCatalog", List.of(database.name()), 0, linked.warnings());
    }
}
