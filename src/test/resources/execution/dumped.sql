-- Partitions and materialized views, in the form that pg_dump gives them.
CREATE TABLE public.ev (id integer NOT NULL, who integer) PARTITION BY RANGE (id);
CREATE TABLE public.ev_a (id integer NOT NULL, who integer);
CREATE TABLE public.ev_b (id integer NOT NULL, who integer) PARTITION BY HASH (id);
CREATE TABLE public.ev_b0 (id integer NOT NULL, who integer);
CREATE MATERIALIZED VIEW public.seen AS SELECT count(*) AS n FROM public.ev WITH NO DATA;
CREATE MATERIALIZED VIEW public.again AS SELECT n FROM public.seen WITH NO DATA;
CREATE MATERIALIZED VIEW public.unfilled AS SELECT id FROM public.ev WITH NO DATA;
ALTER TABLE ONLY public.ev ATTACH PARTITION public.ev_a FOR VALUES FROM (MINVALUE) TO (10);
ALTER TABLE ONLY public.ev ATTACH PARTITION public.ev_b FOR VALUES FROM (10) TO (MAXVALUE);
ALTER TABLE ONLY public.ev_b ATTACH PARTITION public.ev_b0 FOR VALUES WITH (modulus 1, remainder 0);
CREATE INDEX by_who ON ONLY public.ev USING btree (who);
CREATE INDEX ev_a_who_idx ON public.ev_a USING btree (who);
CREATE INDEX ev_a_own ON public.ev_a USING btree (who, id);
CREATE INDEX ev_b_who_idx ON ONLY public.ev_b USING btree (who);
CREATE INDEX ev_b0_who_idx ON public.ev_b0 USING btree (who);
ALTER INDEX public.by_who ATTACH PARTITION public.ev_a_who_idx;
ALTER INDEX public.ev_b_who_idx ATTACH PARTITION public.ev_b0_who_idx;
ALTER INDEX public.by_who ATTACH PARTITION public.ev_b_who_idx;
