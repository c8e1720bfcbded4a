-- SourceQuery.java says what this returns. The driver shows a domain or an enum as the type that holds its values.
with recursive t as (
    select c.* from pg_catalog.pg_class c join pg_catalog.pg_namespace n on n.oid = c.relnamespace
    where n.nspname = :schema and c.relname = :object
), col as (
    select a.* from t join pg_catalog.pg_attribute a on a.attrelid = t.oid and a.attnum > 0 and not a.attisdropped
), base (attname, typid) as (
    select attname, atttypid from col
    union all
    select attname, typbasetype from base join pg_catalog.pg_type y on y.oid = typid and y.typtype = 'd'
)
select 'table', '' from t
union all
select case contype when 'c' then 'check' when 'x' then 'check' else 'key' end, pg_get_constraintdef(k.oid)
from t join pg_catalog.pg_constraint k on k.conrelid = t.oid
where contype in ('c', 'x') or (contype in ('p', 'u', 'f') and pg_get_constraintdef(k.oid) ~ 'NULLS NOT DISTINCT|MATCH FULL')
union all
select 'check', format('%s of the domain of %s', pg_get_constraintdef(k.oid), attname)
from base join pg_catalog.pg_constraint k on k.contypid = typid and contype = 'c'
union all
select 'default', format('the default %s of the domain of %s', typdefault, attname)
from col join pg_catalog.pg_type y on y.oid = atttypid where typdefault is not null and not atthasdef
union all
select 'typeAsText', format('the list of values of %s', attname)
from base join pg_catalog.pg_type y on y.oid = typid and typtype = 'e'
union all
select 'collation', format('the collation %s of %s', collname, attname)
from col join pg_catalog.pg_collation l on l.oid = attcollation where collname not in ('default', 'C', 'POSIX')
union all
select 'comment', coalesce('the comment on ' || attname, 'the table''s comment')
from t join pg_catalog.pg_description d on d.classoid = 'pg_class'::regclass and d.objoid = t.oid
left join col on attnum = d.objsubid
union all
select 'partitioning', format('PARTITION BY %s. Its partitions become no tables, and their rows go into this one', pg_get_partkeydef(oid))
from t where relkind = 'p'
union all
select 'partitioning', format('its inheritance by %s, whose rows are in both tables, as a query of either shows them', inhrelid::regclass)
from t join pg_catalog.pg_inherits on inhparent = t.oid where relkind <> 'p'
union all
select 'partitioning', format('its place below %s', inhparent::regclass) from t join pg_catalog.pg_inherits on inhrelid = t.oid
union all
select 'rowSecurity', 'its row security' from t where relrowsecurity
union all
select 'index', x.relname::text
from t join pg_catalog.pg_index i on i.indrelid = t.oid join pg_catalog.pg_class x on x.oid = i.indexrelid
where not x.relispartition and (not indisunique or indpred is not null or indexprs is not null)
  and not exists (select from pg_catalog.pg_constraint where conindid = x.oid and contype = 'x')
