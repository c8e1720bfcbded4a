package io.waveplan.intake.catalog;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.waveplan.database.CatalogQuery;
import io.waveplan.estate.Estate;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A PostgreSQL database of any size, for tests and the benchmark. */
public record GeneratedCatalog(String url) {
    private static final int GROUP_SIZE = 5;
    private static final int GROUPS_IN_SCHEMA = 200;
    private static final int GROUPS_IN_COMMIT = 50;

    /** Has the given number of objects, and a schema for each 1,000 of them. */
    public static GeneratedCatalog of(int objects) {
        List<StringBuilder> commits = new ArrayList<>();
        for (int group = 0; group < objects / GROUP_SIZE; group++) {
            if (group % GROUPS_IN_COMMIT == 0) {
                commits.add(new StringBuilder("create schema if not exists s" + group / GROUPS_IN_SCHEMA + ";"));
            }
            commits.get(commits.size() - 1).append(group(group));
        }
        return new GeneratedCatalog(
                Catalogs.databaseWith(commits.stream().map(String::valueOf).toArray(String[]::new)));
    }

    public Estate read() {
        return Catalogs.read(url).estate();
    }

    /** Runs the reader's queries and takes every value, but keeps only the keys that later queries ask for. */
    public void drain() {
        try (CatalogSession session =
                CatalogSession.open(Catalogs.connection("postgresql", url, Duration.ofMinutes(10)))) {
            List<String> schemas = session.column(CatalogQuery.SCHEMAS);
            List<String> keys = new ArrayList<>();
            session.read(CatalogQuery.OBJECTS, schemas, keys, row -> keys.add(drain(row)));
            for (CatalogQuery section : List.of(
                    CatalogQuery.SIZES, CatalogQuery.DEFINITIONS, CatalogQuery.DEPENDENCIES, CatalogQuery.UNPLANNED)) {
                session.read(section, schemas, keys, GeneratedCatalog::drain);
            }
        }
    }

    /** Two tables, an index, a view and a procedure, which also need those of the group before. */
    private static String group(int number) {
        int before = Math.max(0, number - 1);
        return String.format(Locale.ROOT, """
            create table s%2$d.customers_%1$d (id int primary key, name text not null, joined date default current_date);
            create table s%2$d.orders_%1$d (id int, customer int references s%4$d.customers_%3$d, total numeric check (total > 0));
            create index orders_by_customer_%1$d on s%2$d.orders_%1$d (customer);
            create view s%2$d.sales_%1$d as
                select c.name, sum(o.total) from s%2$d.orders_%1$d o join s%4$d.customers_%3$d c on c.id = o.customer group by c.name;
            create procedure s%2$d.load_%1$d(since date) language plpgsql as $$
            begin
                -- Takes over the orders of the customers who joined since.
                insert into s%2$d.orders_%1$d select o.* from s%4$d.orders_%3$d o
                join s%2$d.customers_%1$d c on c.id = o.customer where c.joined >= since;
                call s%4$d.load_%3$d(since);
            end $$;
            """, number, number / GROUPS_IN_SCHEMA, before, before / GROUPS_IN_SCHEMA);
    }

    @CanIgnoreReturnValue
    private static String drain(ResultSet row) throws SQLException {
        for (int column = row.getMetaData().getColumnCount(); column > 1; column--) {
            row.getString(column);
        }
        return row.getString(1);
    }
}
