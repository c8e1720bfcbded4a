-- A harbour office, with whatever is easy to lose or to do in the wrong order.
CREATE SCHEMA port;
CREATE SCHEMA "Toll House";
COMMENT ON SCHEMA port IS 'Ships; and who''s aboard';

CREATE TYPE port.rig AS ENUM ('sloop', 'ketch', 'pilot''s cutter');
CREATE TYPE port.berth AS (quay text COLLATE "C", metres integer);
CREATE TYPE port.tide AS RANGE (SUBTYPE = float8, SUBTYPE_DIFF = float8mi, MULTIRANGE_TYPE_NAME = port.tides);
CREATE DOMAIN port.call_sign AS text COLLATE "C" DEFAULT 'none' CHECK (VALUE <> '');
COMMENT ON TYPE port.rig IS 'How it sails';

-- A default that calls a function, and a sequence that nothing but that function uses.
CREATE SEQUENCE port.tickets START 100 INCREMENT 5;
CREATE FUNCTION port.next_ticket() RETURNS text LANGUAGE sql AS $$ SELECT 'T-' || nextval('port.tickets') $$;
COMMENT ON FUNCTION port.next_ticket() IS 'Not port.ships';

-- Ships and masters need each other.
CREATE TABLE port.ships (
    id integer GENERATED ALWAYS AS IDENTITY (START 10 INCREMENT 10) PRIMARY KEY WITH (fillfactor = 70),
    name text NOT NULL,
    shouted text GENERATED ALWAYS AS (upper(name)) STORED,
    rig port.rig,
    sign port.call_sign,
    berths port.berth[],
    ticket text DEFAULT port.next_ticket(),
    master integer
) WITH (fillfactor = 80, toast.autovacuum_enabled = false);
CREATE TABLE port.masters (
    id serial PRIMARY KEY,
    ship integer NOT NULL REFERENCES port.ships ON DELETE CASCADE,
    badge text,
    taught_by text
);
ALTER TABLE port.ships ADD CONSTRAINT commanded FOREIGN KEY (master) REFERENCES port.masters DEFERRABLE;
COMMENT ON CONSTRAINT commanded ON port.ships IS 'Added last';
COMMENT ON TABLE port.ships IS 'All; DROP TABLE port.ships';
COMMENT ON COLUMN port.ships.name IS 'As painted';
ALTER TABLE port.ships ALTER name SET STORAGE EXTERNAL, ALTER name SET STATISTICS 50, ALTER rig SET (n_distinct = 3),
    ALTER ticket SET COMPRESSION pglz, CLUSTER ON ships_pkey, REPLICA IDENTITY FULL;
-- A key on an index of its own table.
CREATE UNIQUE INDEX one_badge ON port.masters (badge);
ALTER TABLE port.masters ADD FOREIGN KEY (taught_by) REFERENCES port.masters (badge);
CREATE SEQUENCE port.spare OWNED BY port.masters.badge;

CREATE TABLE "Toll House"."Dues, ""paid""" (
    "Ship" integer REFERENCES port.ships, "select" numeric, "a.b" jsonb, odd text, bytes bytea, ratio float8,
    stay interval, at timestamptz, fee money, water port.tide
);
CREATE TABLE port.nothing ();
CREATE UNLOGGED TABLE port.logbook (id bigserial, entry text DEFAULT 'quiet');
CREATE TABLE port.night_log (lamp boolean) INHERITS (port.logbook);
ALTER TABLE ONLY port.night_log ALTER entry SET DEFAULT 'dark', ALTER entry SET NOT NULL;
ALTER TABLE port.night_log ENABLE ROW LEVEL SECURITY;

-- A key to a partitioned table, and a trigger on it: both can stand in an earlier wave than its partitions.
CREATE TABLE port.calls (id integer, day date, ship integer REFERENCES port.ships, PRIMARY KEY (id, day)) PARTITION BY RANGE (day);
CREATE TABLE port.z_calls_2026 PARTITION OF port.calls FOR VALUES FROM ('2026-01-01') TO ('2027-01-01');
CREATE TABLE port.z_calls_other PARTITION OF port.calls DEFAULT;
CREATE INDEX calls_by_ship ON port.calls (ship);
CREATE TABLE port.cargo (call_id integer, day date, tons integer, FOREIGN KEY (call_id, day) REFERENCES port.calls);

-- A table whose check calls a function that reads it, and routines that call each other.
CREATE TABLE port.pilots (name text);
CREATE FUNCTION port.has_room() RETURNS boolean LANGUAGE sql AS $$ SELECT count(*) < 100 FROM port.pilots $$;
ALTER TABLE port.pilots ADD CHECK (port.has_room());
SET check_function_bodies = off;
CREATE FUNCTION port.is_even(n integer) RETURNS boolean LANGUAGE sql AS $$ SELECT CASE WHEN n = 0 THEN true ELSE port.is_odd(n - 1) END $$;
CREATE FUNCTION port.is_odd(n integer) RETURNS boolean LANGUAGE sql AS $$ SELECT CASE WHEN n = 0 THEN false ELSE port.is_even(n - 1) END $$;
CREATE FUNCTION port.toll(tons integer) RETURNS numeric LANGUAGE sql IMMUTABLE RETURN tons * 1.5;
CREATE FUNCTION port.toll(rig port.rig) RETURNS numeric LANGUAGE plpgsql AS $body$ BEGIN RETURN 7; END $body$;
CREATE FUNCTION port.fleet() RETURNS bigint LANGUAGE sql BEGIN ATOMIC SELECT 1; SELECT count(*) FROM port.ships; END;
CREATE PROCEDURE port.moor(wanted integer) LANGUAGE plpgsql AS $$ BEGIN UPDATE port.ships SET berths = NULL WHERE id = wanted; END $$;
CREATE AGGREGATE port.latest(date) (SFUNC = date_larger, STYPE = date, COMBINEFUNC = date_larger, SORTOP = >, PARALLEL = SAFE);

CREATE VIEW port.crewed AS SELECT s.id, s.name, m.badge FROM port.ships s JOIN port.masters m ON m.id = s.master;
CREATE VIEW port."Crewed Calls" WITH (security_barrier) AS SELECT c.day, v.name FROM port.calls c JOIN port.crewed v ON v.id = c.ship;
CREATE VIEW port.tagged AS SELECT "Ship", "select" FROM "Toll House"."Dues, ""paid""" WHERE "a.b" ? 'k';
ALTER VIEW port.tagged ALTER "select" SET DEFAULT 0;

INSERT INTO port.ships (name, rig, berths)
VALUES ('Tern', 'sloop', ARRAY[ROW('North, "old"', 12)::port.berth]), ('Ægir ⚓', 'pilot''s cutter', NULL), ('Gone', NULL, '{}');
DELETE FROM port.ships WHERE name = 'Gone';
INSERT INTO port.masters (ship, badge, taught_by) VALUES (10, 'b1', 'b2'), (20, 'b2', NULL);
UPDATE port.ships SET master = id / 10;
INSERT INTO "Toll House"."Dues, ""paid""" VALUES
    (10, 'NaN', '{"k": null}', E'tab\t line\n slash\\ \\N', '\x00ff5c', 0.1::float8 + 0.2, '-1 year 2 days -03:00:00.5', 'infinity', 12.34, '[0.5,2)'),
    (20, 1e-30, NULL, E'\\.', '', '-Infinity', NULL, '2026-03-29 01:30:00.123456+00', NULL, 'empty'),
    (NULL, NULL, NULL, repeat('long ', 30000), NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO port.nothing SELECT FROM generate_series(1, 3);
INSERT INTO port.logbook DEFAULT VALUES;
INSERT INTO port.night_log (lamp) VALUES (true), (false);
INSERT INTO port.calls SELECT n, date '2026-12-01' + n, 10 FROM generate_series(1, 60) n;
INSERT INTO port.cargo VALUES (1, '2026-12-02', 5), (60, '2027-01-30', -1);
INSERT INTO port.pilots VALUES ('Ada');

-- Rules that the rows already break.
ALTER TABLE port.cargo ADD CONSTRAINT weighs CHECK (tons > 0) NOT VALID;
ALTER DOMAIN port.call_sign ADD CONSTRAINT given CHECK (VALUE <> 'none') NOT VALID;

CREATE MATERIALIZED VIEW port.last_calls AS SELECT name, port.latest(day), count(*) FROM port."Crewed Calls" GROUP BY name;
CREATE UNIQUE INDEX last_calls_by_name ON port.last_calls (name);
CREATE MATERIALIZED VIEW port.totals AS SELECT sum(count) FROM port.last_calls;
CREATE MATERIALIZED VIEW port.unfilled AS SELECT * FROM port.cargo WITH NO DATA;

CREATE FUNCTION port.note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN INSERT INTO port.logbook (entry) VALUES (TG_TABLE_NAME); RETURN NEW; END $$;
CREATE FUNCTION port.refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'The trigger fired'; END $$;
CREATE TRIGGER noted AFTER INSERT ON port.ships FOR EACH ROW EXECUTE FUNCTION port.note();
CREATE TRIGGER noted AFTER INSERT ON port.masters FOR EACH ROW EXECUTE FUNCTION port.note();
CREATE TRIGGER closed BEFORE INSERT ON port.calls FOR EACH ROW EXECUTE FUNCTION port.refuse();
ALTER TABLE port.masters DISABLE TRIGGER noted;
COMMENT ON TRIGGER noted ON port.ships IS 'Keeps the log';
