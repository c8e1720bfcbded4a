-- CREATE TABLE old_tides (id int);
CREATE VIEW a_high_tides AS SELECT t.id FROM z_tides t JOIN harbours h ON h.id = t.id; /* JOIN old_tides */
CREATE TABLE z_tides (id int);
