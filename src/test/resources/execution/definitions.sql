-- All that a database defines, a line for each fact, with no oid in it. It shares nothing with the catalog's queries.
with own as (select oid from pg_namespace where nspname !~ '^pg_' and nspname <> 'information_schema'),
     rel as (select * from pg_class where relnamespace in (select oid from own))
select row(nspname, obj_description(oid, 'pg_namespace'))::text from pg_namespace where oid in (select oid from own)
union all
select row(oid::regclass, relkind, relpersistence, reloptions, relispopulated, relreplident, relrowsecurity,
           relforcerowsecurity, reloftype::regtype,
           (select t.reloptions from pg_class t where t.oid = rel.reltoastrelid), pg_get_expr(relpartbound, oid),
           pg_get_partkeydef(oid), pg_get_viewdef(oid), pg_get_indexdef(oid), obj_description(oid, 'pg_class'),
           array(select inhparent::regclass from pg_inherits where inhrelid = oid order by inhseqno),
           (select row(indisclustered, indisreplident, indisvalid) from pg_index where indexrelid = oid))::text
from rel
union all
select row(attrelid::regclass, attname, rank() over (partition by attrelid order by attnum), format_type(atttypid, atttypmod),
           attnotnull, attidentity, attgenerated, attislocal, attcollation::regcollation, attstorage, attcompression,
           attstattarget, array(select o from unnest(attoptions) o where o like 'n_distinct%'), col_description(attrelid, attnum),
           (select pg_get_expr(adbin, adrelid) from pg_attrdef where adrelid = attrelid and adnum = attnum))::text
from pg_attribute where attrelid in (select oid from rel) and attnum > 0 and not attisdropped
union all
select row(conrelid::regclass, contypid::regtype, conname, pg_get_constraintdef(oid), conislocal, obj_description(oid, 'pg_constraint'))::text
from pg_constraint where connamespace in (select oid from own)
union all
select row(schemaname, sequencename, data_type, start_value, min_value, max_value, increment_by, cycle, cache_size,
           pg_sequence_last_value(format('%I.%I', schemaname, sequencename)::regclass), (select row(pg_describe_object(refclassid, refobjid, refobjsubid), deptype) from pg_depend
                 where objid = format('%I.%I', schemaname, sequencename)::regclass and refobjsubid > 0))::text
from pg_sequences s
union all
select row(oid::regtype, typtype, typdefault, typnotnull, typcollation::regcollation, obj_description(oid, 'pg_type'),
           array(select enumlabel from pg_enum where enumtypid = t.oid order by enumsortorder),
           (select row(rngsubtype::regtype, rngsubdiff, rngmultitypid::regtype) from pg_range where rngtypid = t.oid))::text
from pg_type t where typnamespace in (select oid from own)
union all
select row(oid::regprocedure, proparallel, obj_description(oid, 'pg_proc'),
           case prokind when 'a' then (select a::text from pg_aggregate a where aggfnoid = oid) else pg_get_functiondef(oid) end)::text
from pg_proc where pronamespace in (select oid from own)
union all
select row(pg_get_triggerdef(oid), tgenabled, obj_description(oid, 'pg_trigger'))::text from pg_trigger where not tgisinternal
union all
select row(polrelid::regclass, polname, polcmd, polpermissive, array(select r::regrole::text from unnest(polroles) r order by 1),
           pg_get_expr(polqual, polrelid), pg_get_expr(polwithcheck, polrelid), obj_description(oid, 'pg_policy'))::text
from pg_policy
union all
select row(pg_get_ruledef(oid), ev_enabled, obj_description(oid, 'pg_rewrite'))::text
from pg_rewrite where rulename <> '_RETURN' and ev_class in (select oid from rel)
union all
select row(pg_get_statisticsobjdef(oid), stxstattarget, obj_description(oid, 'pg_statistic_ext'))::text from pg_statistic_ext
union all
select row(oid, md5(lo_get(oid)), obj_description(oid, 'pg_largeobject'))::text from pg_largeobject_metadata
