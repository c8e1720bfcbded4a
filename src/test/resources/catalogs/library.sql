-- A lending library, with every kind of object that the reader knows. Branches and staff need each other.
CREATE SCHEMA stock;
CREATE SCHEMA desk;
CREATE SCHEMA "Old Files";

CREATE TYPE stock.binding AS ENUM ('paper', 'cloth', 'reader''s copy');
CREATE TYPE stock.shelf_range AS RANGE (SUBTYPE = integer);

CREATE FUNCTION stock.is_isbn(code text) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$ SELECT length(code) = 13 $$;
CREATE DOMAIN stock.isbn AS text CHECK (stock.is_isbn(VALUE));
CREATE TYPE stock.edition AS (code stock.isbn, bound stock.binding);

CREATE SEQUENCE stock.title_numbers;
CREATE TABLE stock.titles (
    id integer PRIMARY KEY DEFAULT nextval('stock.title_numbers'),
    name text NOT NULL,
    sort_name text GENERATED ALWAYS AS (lower(name)) STORED,
    editions stock.edition[],
    shelves stock.shelf_range,
    sequel_of integer REFERENCES stock.titles
);
ALTER SEQUENCE stock.title_numbers OWNED BY stock.titles.id;

CREATE FUNCTION stock.initial(name text) RETURNS text LANGUAGE sql IMMUTABLE AS $$ SELECT left(name, 1) $$;
CREATE INDEX titles_by_initial ON stock.titles (stock.initial(name));
CREATE TABLE stock.rare_titles (keeper text) INHERITS (stock.titles);

CREATE TABLE desk.branches (id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY, manager integer);
CREATE TABLE desk.staff (id integer PRIMARY KEY, branch integer REFERENCES desk.branches, badge text UNIQUE);
ALTER TABLE desk.branches ADD CONSTRAINT managed_by FOREIGN KEY (manager) REFERENCES desk.staff;

CREATE FUNCTION desk.due_date() RETURNS date LANGUAGE sql AS $$ SELECT current_date + 21 $$;
CREATE FUNCTION desk.is_open(day date) RETURNS boolean LANGUAGE sql AS $$ SELECT extract(dow FROM day) <> 0 $$;
CREATE TABLE desk.loans (
    title integer REFERENCES stock.titles,
    bound stock.binding,
    lent date CHECK (desk.is_open(lent)),
    due date DEFAULT desk.due_date()
) PARTITION BY RANGE (lent);
CREATE TABLE desk.loans_2026 PARTITION OF desk.loans FOR VALUES FROM ('2026-01-01') TO ('2027-01-01');
CREATE TABLE desk.loans_other PARTITION OF desk.loans DEFAULT;
CREATE INDEX loans_by_due ON desk.loans (due);

CREATE TABLE "Old Files"."Card.Index" (title integer REFERENCES stock.titles);
CREATE TABLE desk."order" (title integer);
CREATE TABLE desk."Notes" (note text);
CREATE TABLE desk.notes (note text);

CREATE FUNCTION desk.fine(days integer) RETURNS numeric LANGUAGE sql AS $$ SELECT days * 0.2 $$;
CREATE FUNCTION desk.fine(due date, back date) RETURNS numeric LANGUAGE plpgsql AS $$
BEGIN
    RETURN desk.fine(back - due);
END $$;

CREATE AGGREGATE desk.latest(date) (SFUNC = date_larger, STYPE = date);
CREATE FOREIGN DATA WRAPPER nowhere;
CREATE SERVER publisher FOREIGN DATA WRAPPER nowhere;
CREATE FOREIGN TABLE stock.offers (code stock.isbn) SERVER publisher;

CREATE VIEW desk.overdue AS
    SELECT t.name, l.due FROM desk.loans l JOIN stock.titles t ON t.id = l.title WHERE l.due < desk.due_date();
CREATE VIEW desk.noted AS SELECT note FROM desk."Notes";
CREATE MATERIALIZED VIEW desk.overdue_counts AS SELECT name, desk.latest(due) FROM desk.overdue GROUP BY name;

CREATE FUNCTION desk.editions_of(wanted stock.isbn) RETURNS SETOF stock.titles LANGUAGE sql AS $$
    SELECT * FROM stock.titles
$$;
CREATE FUNCTION desk.loan_count() RETURNS bigint LANGUAGE sql BEGIN ATOMIC SELECT count(*) FROM desk.loans; END;

CREATE PROCEDURE desk.lend(wanted integer) LANGUAGE plpgsql AS $$
BEGIN
    -- Not from desk.staff, nor from 'desk.branches'.
    INSERT INTO desk.loans (title, lent) SELECT title, current_date FROM "Old Files"."Card.Index" WHERE title = wanted;
    DELETE FROM desk."order" WHERE title = wanted;
    PERFORM desk.loan_count();
END $$;
CREATE PROCEDURE desk.purge(victim text) LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE 'DELETE FROM ' || victim;
    CALL desk.lend(1);
END $$;

CREATE FUNCTION desk.note_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO desk.notes VALUES (TG_TABLE_NAME);
    RETURN NEW;
END $$;
CREATE TRIGGER noted AFTER INSERT ON desk.loans FOR EACH ROW EXECUTE FUNCTION desk.note_change();
CREATE TRIGGER noted AFTER UPDATE ON desk.staff FOR EACH ROW EXECUTE FUNCTION desk.note_change();
CREATE TRIGGER opened AFTER INSERT ON desk.branches FOR EACH ROW EXECUTE FUNCTION desk.note_change();
