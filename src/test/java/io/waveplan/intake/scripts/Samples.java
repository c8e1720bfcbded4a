package io.waveplan.intake.scripts;

import java.util.List;

/** A script in each dialect, with what is hard to read in it. */
final class Samples {
    static final String TSQL = """
            :setvar Owner "it's me"
            USE shop
            GO
            IF OBJECT_ID('dbo.orders') IS NULL BEGIN
                CREATE TABLE [dbo].[orders] (id int DEFAULT (NEXT VALUE FOR dbo.ids), customer int, total AS dbo.gross(id))
                INSERT INTO dbo.orders (id) SELECT 1 FROM seed
            END
            CREATE TABLE customers (id int, orders int, phone dbo.phone) CREATE TABLE audit (id int) CREATE SEQUENCE ids
            CREATE TYPE phone FROM varchar(20)
            CREATE TYPE dbo.id_list AS TABLE (id int)
            ALTER TABLE orders WITH CHECK ADD CONSTRAINT fk FOREIGN KEY (customer) REFERENCES customers (id) ON DELETE CASCADE
            CREATE NONCLUSTERED INDEX ix ON orders (customer)
            CREATE INDEX ix ON customers (id)
            GRANT CREATE TABLE TO someone
            GO 2
            IF NOT EXISTS (SELECT 1 FROM sys.views) EXEC dbo.sp_executesql @statement = N'CREATE VIEW open_orders AS
            SELECT ''audit'' AS customers FROM orders (NOLOCK) /* FROM audit /* nested */ JOIN audit */'
            go
            CREATE FUNCTION dbo.gross (@id int) RETURNS int AS BEGIN RETURN @id
            /
            2 END
            GO
            IF OBJECT_ID('close_orders') IS NULL EXEC ('CREATE PROCEDURE close_orders AS SELECT * FROM stub')
            GO
            ALTER PROC close_orders @ids AS id_list READONLY AS
                DECLARE @done TABLE (id int)
                CREATE TABLE #work (id int)
                ;WITH audit AS (SELECT id FROM open_orders) INSERT #work SELECT id FROM audit
                UPDATE o SET o.customer = 0 OUTPUT inserted.id INTO audit FROM orders o INNER LOOP JOIN @ids i ON i.id = o.id
                DELETE d FROM @done d
                FETCH NEXT FROM customers INTO @x
                EXEC @code = archive..store 1
            GO
            CREATE TRIGGER stamp ON customers AFTER INSERT, UPDATE AS EXEC close_orders
            GO
            CREATE SYNONYM buyers FOR shop.dbo.customers
            """;

    static final String PLSQL = """
            SET DEFINE OFF
            PROMPT Let's create table nothing
            ALTER SESSION SET CURRENT_SCHEMA = hr;
            CREATE SEQUENCE ids;
            CREATE TABLE "EMP" (id NUMBER DEFAULT ids.NEXTVAL, name VARCHAR2(10), home address);
            CREATE GLOBAL TEMPORARY TABLE work (id NUMBER) ON COMMIT DELETE ROWS;
            CREATE OR REPLACE TYPE address AS OBJECT (town VARCHAR2(9), MEMBER FUNCTION label RETURN VARCHAR2);
            /
            CREATE TYPE BODY address AS MEMBER FUNCTION label RETURN VARCHAR2 IS BEGIN RETURN self.town; END; END;
            /
            CREATE OR REPLACE EDITIONABLE PACKAGE pay AS rate CONSTANT NUMBER := 1; PROCEDURE run(emp IN emp%ROWTYPE); END;
            /
            SHOW ERRORS
            CREATE PACKAGE BODY pay AS /* not /* nested */
              PROCEDURE tidy IS BEGIN NULL; END;
              PROCEDURE run(emp IN emp%ROWTYPE) IS
                CURSOR c IS SELECT EXTRACT(DAY FROM work), q'[it's FROM work]' FROM staff s, dual, emp@far.away;
              BEGIN
                tidy; dbms_output.put_line('x');
                IF 1 = 0 THEN NULL; ELSIF bonus(1) > 0 THEN ledger.post(1); END IF;
              END;
            END;
            /
            CREATE PROCEDURE tidy IS BEGIN INSERT ALL INTO work VALUES (1) INTO emp (id) VALUES (2) SELECT 1 FROM dual; hr.pay.run(NULL); END;
            /
            CREATE FUNCTION bonus(n NUMBER) RETURN address IS BEGIN tidy; EXECUTE IMMEDIATE 'DELETE work'; RETURN pay.rate; END;
            /
            CREATE PUBLIC SYNONYM staff FOR hr.emp;
            CREATE TRIGGER stamp BEFORE INSERT OR UPDATE OF name ON emp FOR EACH ROW BEGIN :new.id := ids.nextval; END;
            /
            BEGIN EXECUTE IMMEDIATE 'CREATE INDEX emp_name ON emp (name)'; END;
            /
            """;

    static final String TERADATA = """
            .LOGON host/me,it's secret
            DATABASE dw;
            CREATE MULTISET TABLE sales, NO FALLBACK (id INTEGER, shop INTEGER,
              FOREIGN KEY (shop) REFERENCES WITH NO CHECK OPTION shops (id)) PRIMARY INDEX (id);
            .IF ERRORCODE <> 0 THEN .GOTO failed
            CREATE SET TABLE shops (id INTEGER);
            CREATE TABLE old_sales AS sales WITH NO DATA;
            CREATE VOLATILE TABLE scratch AS (SEL * FROM sales) WITH DATA;
            REPLACE VIEW ${MART}.totals AS LOCKING ROW FOR ACCESS SEL shop FROM dw.sales QUALIFY RANK() OVER (ORDER BY id, shop) = 1;
            REPLACE MACRO reload (n INTEGER) AS (DEL FROM old_sales ALL; INS INTO old_sales SEL * FROM scratch;);
            REPLACE PROCEDURE nightly (IN n INTEGER)
            BEGIN
              CREATE VOLATILE TABLE batch (id INTEGER);
              IF n > 0 THEN UPD s FROM sales s, batch b SET id = CASE WHEN b.id > 0 THEN 1 END; END IF;
              CASE n WHEN 1 THEN CALL other.job(n); END CASE;
              WHILE n > 0 DO MERGE INTO shops USING ${MART}.totals t ON 1 = 1 WHEN MATCHED THEN UPDATE SET id = 1; END WHILE;
            END;
            CREATE JOIN INDEX by_shop AS SELECT shop FROM sales;
            .QUIT
            """;

    static final String POSTGRESQL = """
            \\set note 'it
            SET search_path = app, public;
            CREATE SCHEMA app;
            CREATE TYPE mood AS ENUM ('orders');
            CREATE DOMAIN public.code AS text CHECK (valid(VALUE));
            CREATE SEQUENCE ids;
            CREATE TABLE orders (id int DEFAULT nextval('app.ids'::regclass), feel mood[], update code) PARTITION BY LIST (id);
            CREATE TABLE orders_1 PARTITION OF orders FOR VALUES IN (1);
            CREATE TABLE orders_2 (LIKE orders);
            ALTER TABLE ONLY orders ATTACH PARTITION orders_2 FOR VALUES IN (2);
            CREATE TABLE log (id serial, note text DEFAULT E'it\\'s');
            CREATE TABLE old_log () INHERITS (log);
            COPY log (id, note) FROM stdin;
            1\tit's CREATE TABLE data (x int);
            \\.
            CREATE FUNCTION public.valid(text) RETURNS boolean LANGUAGE sql AS 'SELECT $1 <> ''FROM log''';
            CREATE FUNCTION total(n int) RETURNS SETOF orders AS $body$
            BEGIN
              CREATE TEMP TABLE picked AS SELECT $$FROM old_log$$, nextval('log_id_seq');
              RETURN QUERY WITH orders AS (SELECT * FROM orders WHERE id IS DISTINCT FROM n) SELECT * FROM orders, picked;
            END $body$ LANGUAGE plpgsql;
            CREATE FUNCTION total(n text, OUT m int) LANGUAGE sql BEGIN ATOMIC SELECT CASE WHEN true THEN 1 END FROM orders_1; END;
            CREATE FUNCTION stamp() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN TRUNCATE old_log, picked; PERFORM 1 FROM fresh; END $$;
            CREATE TRIGGER stamp AFTER UPDATE ON orders REFERENCING NEW TABLE AS fresh EXECUTE FUNCTION stamp();
            CREATE MATERIALIZED VIEW sums AS SELECT lower(note), (ARRAY[1, 2])[1] FROM log, unnest(ARRAY[1]) n, gone WITH NO DATA;
            DO $$ BEGIN IF true THEN CREATE INDEX ON log (note); END IF; END $$;
            """;

    static final List<String> ALL = List.of(TSQL, PLSQL, TERADATA, POSTGRESQL);

    private Samples() {}
}
