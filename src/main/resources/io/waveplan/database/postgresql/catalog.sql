-- PostgreSQL 13 and later. CatalogQuery.java says what each section returns.
-- A key is a letter and an oid: n, r, t, f, g, p, w, s for a schema, relation, type, routine, trigger, policy, rule and
-- statistics object. A column that version 13 lacks is read from its row as JSON.

-- [begin]
set transaction isolation level repeatable read, read only

-- [begin]
-- With an empty path, every name in a definition is written with its schema.
-- The catalogs' statistics are often stale, and a nested loop chosen from them is quadratic.
select pg_catalog.set_config('search_path', '', true),
       pg_catalog.set_config('quote_all_identifiers', 'off', true),
       pg_catalog.set_config('enable_nestloop', 'off', true),
       pg_catalog.set_config('jit', 'off', true),
       pg_catalog.set_config('lock_timeout', '30s', true)

-- [begin]
savepoint unlocked

-- [release]
-- Writing out a view locks it and its tables. Kept to the end, those locks would overflow the server's lock table, and
-- hold up other people's DDL. The snapshot stays.
rollback to savepoint unlocked

-- [keywords]
select word from pg_get_keywords() where catcode <> 'U'

-- [databases]
select current_database(), 1

-- [schemas]
select nspname from pg_namespace where nspname !~ '^pg_' and nspname <> 'information_schema'

-- [objects]
with object (object_key, classid, objid, namespace, name, type, signature, parent, has_body) as (
    select 'n' || oid, tableoid, oid, oid, nspname, 'schema', null, null::name, 0
    from pg_namespace
    where nspname <> 'public'
    union all
    select 'r' || c.oid, c.tableoid, c.oid, c.relnamespace, c.relname,
           case c.relkind when 'v' then 'view' when 'm' then 'materializedView' when 'S' then 'sequence'
                          when 'f' then 'externalTable' when 'i' then 'index' when 'I' then 'index' else 'table' end,
           null, null, 0
    from pg_class c
    where c.relkind in ('r', 'p', 'f', 'v', 'm', 'S') or (c.relkind in ('i', 'I') and not c.relispartition)
    union all
    select 't' || oid, tableoid, oid, typnamespace, typname, 'type', null, null, 0
    from pg_type
    where typisdefined
    union all
    select 'f' || p.oid, p.tableoid, p.oid, p.pronamespace, p.proname,
           case p.prokind when 'p' then 'procedure' else 'function' end,
           oidvectortypes(p.proargtypes), null, (l.lanname not in ('c', 'internal'))::int
    from pg_proc p join pg_language l on l.oid = p.prolang
    union all
    select 'g' || g.oid, g.tableoid, g.oid, c.relnamespace, g.tgname, 'trigger', null, c.relname, 0
    from pg_trigger g join pg_class c on c.oid = g.tgrelid
    where not g.tgisinternal and g.tgparentid = 0
      and not exists (select from pg_depend d where d.classid = c.tableoid and d.objid = c.oid and d.deptype = 'e')
    union all
    select o.letter || o.oid, o.classid, o.oid, c.relnamespace, o.name, o.type, null, c.relname, 0
    from (select 'p', tableoid, oid, polname, 'policy', polrelid from pg_policy
          union all
          select 'w', tableoid, oid, rulename, 'rule', ev_class from pg_rewrite where rulename <> '_RETURN'
         ) o (letter, classid, oid, name, type, relation)
    join pg_class c on c.oid = o.relation
    where not exists (select from pg_depend d where d.classid = c.tableoid and d.objid = c.oid and d.deptype = 'e')
    union all
    select 's' || oid, tableoid, oid, stxnamespace, stxname, 'statistics', null, null, 0 from pg_statistic_ext
)
select o.object_key, n.nspname, o.name, o.type, o.signature, o.parent, o.has_body
from object o join pg_namespace n on n.oid = o.namespace
where n.nspname in (:schemas)
  -- Left out: an extension's objects (e), and those that another's CREATE makes (i), such as array and row types,
  -- identity sequences and the indexes of constraints.
  and not exists (select from pg_depend d
                  where d.classid = o.classid and d.objid = o.objid and d.objsubid = 0 and d.deptype in ('e', 'i'))
  and not exists (select from pg_index i
                  join pg_depend d on d.classid = 'pg_class'::regclass and d.objid = i.indrelid and d.deptype = 'e'
                  where o.type = 'index' and i.indexrelid = o.objid)
  -- What a failed CREATE INDEX CONCURRENTLY leaves behind serves no query, and pg_dump passes it over too.
  and not exists (select from pg_index i join pg_class x on x.oid = i.indexrelid
                  where o.type = 'index' and i.indexrelid = o.objid and not i.indisvalid and x.relkind = 'i')

-- [dependencies]
-- pg_depend links parts: a column's default, a view's rule, an array type. Each is traced to the object that holds it.
-- A part without a namespace is needed, but its own needs don't count.
with plain_type (oid, object_key) as (
    select t.oid, case when c.relkind <> 'c' then 'r' || c.oid else 't' || coalesce(r.rngtypid, t.oid) end
    from pg_type t
    left join pg_class c on c.oid = t.typrelid
    left join (select objid, refobjid as rngtypid from pg_depend
               where classid = 'pg_type'::regclass and refclassid = classid and deptype = 'i') r on r.objid = t.oid
), part (classid, objid, object_key, namespace, verb, kind) as materialized (
    select c.tableoid, c.oid, case when c.relkind = 'c' then 't' || c.reltype else 'r' || coalesce(own.holder, c.oid) end,
           c.relnamespace,
           case when c.relkind in ('i', 'I') then 'INDEX' when c.relispartition then 'PARTITION' else 'INHERITS' end,
           c.relkind::text
    from pg_class c
    left join (select conindid, conrelid from pg_constraint where contype in ('p', 'u', 'x')
               union
               select i.indexrelid, i.indrelid
               from pg_index i join pg_class x on x.oid = i.indexrelid where x.relispartition
               union
               select objid, refobjid from pg_depend
               where classid = 'pg_class'::regclass and refclassid = classid and deptype = 'i' and objsubid = 0
              ) own (oid, holder) on own.oid = c.oid
    union all
    select t.tableoid, t.oid, p.object_key, t.typnamespace, 'DEFAULT', null
    from pg_type t left join pg_type element on element.typarray = t.oid
    join plain_type p on p.oid = coalesce(element.oid, t.oid)
    union all
    select p.tableoid, p.oid, coalesce(t.object_key, 'f' || p.oid), p.pronamespace, '', null
    from pg_proc p
    left join pg_depend d on d.classid = p.tableoid and d.objid = p.oid and d.deptype = 'i'
    left join plain_type t on t.oid = d.refobjid
    union all
    -- An operator is no object of a plan, but its function is.
    select tableoid, oid, 'f' || oprcode::oid, null, null, null from pg_operator
    union all
    select g.tableoid, g.oid, 'g' || g.oid, c.relnamespace, 'TRIGGER', null
    from pg_trigger g join pg_class c on c.oid = g.tgrelid
    where not g.tgisinternal
    union all
    select tableoid, oid, case when contypid <> 0 then 't' || contypid else 'r' || conrelid end,
           case when conislocal and conparentid = 0 and contype <> 't' then connamespace end,
           case contype when 'f' then 'FOREIGN KEY' else 'CHECK' end, null
    from pg_constraint
    union all
    -- An inherited default differs from its parent's only in the positions that its text had.
    select a.tableoid, a.oid, 'r' || a.adrelid, c.relnamespace, 'DEFAULT', null
    from pg_attrdef a join pg_class c on c.oid = a.adrelid
    where not exists (select from pg_inherits i join pg_attrdef above on above.adrelid = i.inhparent
                      where i.inhrelid = a.adrelid
                        and regexp_replace(above.adbin, ':location -?\d+', '', 'g')
                            = regexp_replace(a.adbin, ':location -?\d+', '', 'g'))
    union all
    select w.tableoid, w.oid, case w.rulename when '_RETURN' then 'r' || w.ev_class else 'w' || w.oid end, c.relnamespace,
           case w.rulename when '_RETURN' then 'SELECT' else 'RULE' end, null
    from pg_rewrite w join pg_class c on c.oid = w.ev_class
    union all
    select p.tableoid, p.oid, 'p' || p.oid, c.relnamespace, 'POLICY', null
    from pg_policy p join pg_class c on c.oid = p.polrelid
    union all
    select tableoid, oid, 's' || oid, stxnamespace, 'SELECT', null from pg_statistic_ext
)
select distinct caller.object_key,
       case when d.refclassid = 'pg_type'::regclass or needed.object_key like 't%' then 'TYPE'
            when needed.kind = 'S' and caller.verb <> 'DEFAULT' then 'SEQUENCE'
            when needed.object_key like 'f%' and caller.verb not in ('DEFAULT', 'CHECK') then 'CALL'
            else caller.verb end,
       needed.object_key, null, null, null, null
from pg_depend d
join part caller on caller.classid = d.classid and caller.objid = d.objid
join pg_namespace n on n.oid = caller.namespace
join part needed on needed.classid = d.refclassid and needed.objid = d.refobjid
left join pg_sequence owned on d.classid = 'pg_class'::regclass and owned.seqrelid = d.objid
left join pg_attribute inherited
       on d.classid = 'pg_class'::regclass and inherited.attrelid = d.objid and inherited.attnum = d.objsubid
      and not inherited.attislocal
where n.nspname in (:schemas)
  and d.deptype in ('n', 'a')
  and caller.object_key <> needed.object_key
  -- A sequence is made before the table that owns it, and an inherited column comes with its parent.
  and owned.seqrelid is null and inherited.attrelid is null
union
select 'r' || k.conrelid, 'FOREIGN KEY', 'r' || k.conrelid, null, null, null, null
from pg_constraint k join pg_namespace n on n.oid = k.connamespace
where n.nspname in (:schemas) and k.confrelid = k.conrelid and k.conparentid = 0
union
-- A sequence that its owner has no use for is made after it.
select 'r' || d.objid, 'OWNED BY', 'r' || d.refobjid, null, null, null, null
from pg_depend d join pg_class s on s.oid = d.objid join pg_namespace n on n.oid = s.relnamespace
where n.nspname in (:schemas) and s.relkind = 'S' and d.classid = s.tableoid and d.refclassid = s.tableoid
  and d.deptype = 'a'
  and not exists (select from pg_attrdef a join pg_depend used on used.classid = a.tableoid and used.objid = a.oid
                  where a.adrelid = d.refobjid and used.refclassid = s.tableoid and used.refobjid = s.oid)

-- [path]
-- What ALTER DATABASE has set. The login's own path says nothing of those who call the routines.
select step.name[1]
from pg_db_role_setting s join pg_database d on d.oid = s.setdatabase,
     unnest(s.setconfig) setting,
     regexp_matches(substr(setting, 13), '(?:"[^"]*")+|[^", ]+', 'g') with ordinality step (name, place)
where d.datname = current_database() and s.setrole = 0 and starts_with(setting, 'search_path=')
  and step.name[1] not in ('"$user"', '""', 'pg_catalog', 'pg_temp')
order by step.place

-- [identities]
select n.nspname, s.relname, t.relname
from pg_depend d
join pg_class s on s.oid = d.objid join pg_class t on t.oid = d.refobjid join pg_namespace n on n.oid = s.relnamespace
where d.classid = s.tableoid and d.refclassid = t.tableoid and d.deptype = 'i' and s.relkind = 'S'

-- [sizes]
-- A partitioned table holds nothing itself. Before a table's first ANALYZE, reltuples is -1, or 0 up to version 13.
select 'r' || oid,
       case when reltuples > 0 then reltuples::float8::bigint else pg_stat_get_live_tuples(oid) end,
       pg_table_size(oid)
from pg_class
where oid = any (array(select substr(k, 2)::oid from unnest(array[:keys]) k where k like 'r%'))
  and relkind in ('r', 'm')

-- [definitions]
-- The server writes out routines, views, indexes, triggers and constraints. The rest is put together here.
select k, case left(k, 1)
    when 'n' then (select format('CREATE SCHEMA %I;', nspname) from pg_namespace where oid = id)
    when 'g' then pg_get_triggerdef(id) || ';'
    when 'w' then pg_get_ruledef(id)
    when 's' then pg_get_statisticsobjdef(id) || ';'
    when 'p' then (
        select concat_ws(' ', format('CREATE POLICY %I ON %s', polname, polrelid::regclass),
                   case when not polpermissive then 'AS RESTRICTIVE' end,
                   'FOR ' || case polcmd when 'r' then 'SELECT' when 'a' then 'INSERT' when 'w' then 'UPDATE'
                                         when 'd' then 'DELETE' end,
                   (select 'TO ' || string_agg(quote_ident(pg_get_userbyid(role)), ', ' order by pg_get_userbyid(role))
                    from unnest(polroles) role where role <> 0),
                   'USING (' || pg_get_expr(polqual, polrelid) || ')',
                   'WITH CHECK (' || pg_get_expr(polwithcheck, polrelid) || ')') || ';'
        from pg_policy where oid = id)
    when 'f' then coalesce(
        (select format('CREATE AGGREGATE %s(%s) (%s);',
                    (select format('%s.%I', pronamespace::regnamespace, proname) from pg_proc where oid = id),
                    coalesce(nullif(pg_get_function_arguments(id), ''), '*'),
                    concat_ws(', ', 'SFUNC = ' || aggtransfn::regproc, 'STYPE = ' || format_type(aggtranstype, null),
                              'FINALFUNC = ' || nullif(aggfinalfn::oid, 0)::regproc,
                              case when aggfinalextra then 'FINALFUNC_EXTRA' end,
                              case when aggfinalfn::oid <> 0 then 'FINALFUNC_MODIFY = ' || case aggfinalmodify
                                  when 'r' then 'READ_ONLY' when 's' then 'SHAREABLE' else 'READ_WRITE' end end,
                              'SSPACE = ' || nullif(aggtransspace, 0),
                              'COMBINEFUNC = ' || nullif(aggcombinefn::oid, 0)::regproc,
                              'SERIALFUNC = ' || nullif(aggserialfn::oid, 0)::regproc,
                              'DESERIALFUNC = ' || nullif(aggdeserialfn::oid, 0)::regproc,
                              'INITCOND = ' || quote_literal(agginitval),
                              'MSFUNC = ' || nullif(aggmtransfn::oid, 0)::regproc,
                              'MINVFUNC = ' || nullif(aggminvtransfn::oid, 0)::regproc,
                              'MSTYPE = ' || format_type(nullif(aggmtranstype, 0), null),
                              'MFINALFUNC = ' || nullif(aggmfinalfn::oid, 0)::regproc,
                              case when aggmfinalextra then 'MFINALFUNC_EXTRA' end,
                              case when aggmfinalfn::oid <> 0 then 'MFINALFUNC_MODIFY = ' || case aggmfinalmodify
                                  when 'r' then 'READ_ONLY' when 's' then 'SHAREABLE' else 'READ_WRITE' end end,
                              'MSSPACE = ' || nullif(aggmtransspace, 0),
                              'MINITCOND = ' || quote_literal(aggminitval),
                              (select format('SORTOP = OPERATOR(%s.%s)', oprnamespace::regnamespace, oprname)
                               from pg_operator where oid = aggsortop),
                              (select 'PARALLEL = ' || case proparallel when 's' then 'SAFE' when 'r' then 'RESTRICTED' end
                               from pg_proc where oid = id),
                              case when aggkind = 'h' then 'HYPOTHETICAL' end))
         from pg_aggregate where aggfnoid = id),
        rtrim(pg_get_functiondef(id), E'\n') || ';')
    when 't' then (
        select case t.typtype
            when 'e' then format('CREATE TYPE %s AS ENUM (%s);', id::regtype,
                (select string_agg(quote_literal(enumlabel), ', ' order by enumsortorder)
                 from pg_enum where enumtypid = id))
            when 'c' then format('CREATE TYPE %s AS (%s);', id::regtype,
                (select string_agg(concat_ws(' ', quote_ident(attname), format_type(atttypid, atttypmod),
                            (select 'COLLATE ' || attcollation::regcollation
                             from pg_type where oid = atttypid and typcollation <> attcollation)),
                        ', ' order by attnum)
                 from pg_attribute where attrelid = t.typrelid and not attisdropped))
            when 'r' then format('CREATE TYPE %s AS RANGE (%s);', id::regtype,
                (select concat_ws(', ', 'SUBTYPE = ' || format_type(rngsubtype, null),
                                  (select 'COLLATION = ' || rngcollation::regcollation
                                   from pg_type where oid = rngsubtype and typcollation <> rngcollation),
                                  (select format('SUBTYPE_OPCLASS = %s.%I', opcnamespace::regnamespace, opcname)
                                   from pg_opclass where oid = rngsubopc and not opcdefault),
                                  'SUBTYPE_DIFF = ' || nullif(rngsubdiff::oid, 0)::regproc,
                                  'MULTIRANGE_TYPE_NAME = ' || (to_jsonb(r) ->> 'rngmultitypid')::oid::regtype)
                 from pg_range r where rngtypid = id))
            when 'd' then concat_ws(' ', 'CREATE DOMAIN', id::regtype, 'AS', format_type(t.typbasetype, t.typtypmod),
                (select 'COLLATE ' || t.typcollation::regcollation
                 from pg_type where oid = t.typbasetype and typcollation <> t.typcollation),
                'DEFAULT ' || pg_get_expr(t.typdefaultbin, 0),
                (select 'CONSTRAINT ' || quote_ident(conname) from pg_constraint
                 where contypid = id and contype = 'n' and conname::text <> t.typname || '_not_null'),
                case when t.typnotnull then 'NOT NULL' end,
                (select string_agg(format('CONSTRAINT %I %s', conname, pg_get_constraintdef(oid)), ' ' order by conname)
                 from pg_constraint where contypid = id and contype = 'c' and convalidated)) || ';'
        end
        from pg_type t where t.oid = id)
    when 'r' then (
        select case
            when c.relkind in ('v', 'm') then concat_ws(' ',
                case c.relkind when 'v' then 'CREATE VIEW' else 'CREATE MATERIALIZED VIEW' end, id::regclass,
                (select 'USING ' || quote_ident(amname) from pg_am where oid = c.relam and amname <> 'heap'),
                'WITH (' || array_to_string(c.reloptions, ', ') || ')', E'AS\n') || rtrim(pg_get_viewdef(id), ';')
                || case when c.relispopulated then ';' else E'\nWITH NO DATA;' end
            -- Without ONLY, the index of a partitioned table is made on its partitions too.
            when c.relkind = 'I' then regexp_replace(pg_get_indexdef(id), ' ON ONLY ', ' ON ') || ';'
            when c.relkind = 'i' then pg_get_indexdef(id) || ';'
            when c.relkind = 'S' then (
                select format('CREATE %sSEQUENCE %s AS %s INCREMENT %s MINVALUE %s MAXVALUE %s START %s CACHE %s%s;',
                              case when c.relpersistence = 'u' then 'UNLOGGED ' end,
                              id::regclass, seqtypid::regtype, seqincrement, seqmin, seqmax, seqstart, seqcache,
                              case when seqcycle then ' CYCLE' end)
                from pg_sequence where seqrelid = id)
            else concat_ws(' ', 'CREATE',
                case when c.relkind = 'f' then 'FOREIGN' when c.relpersistence = 'u' then 'UNLOGGED' end,
                'TABLE', id::regclass,
                -- A partition is made whole and then attached, so that it keeps its own order of columns and its names.
                concat(E'(\n    ',
                    (select string_agg(case
                            when not (a.attislocal or c.relispartition)
                                then format('CONSTRAINT %I %s', required.conname, pg_get_constraintdef(required.oid))
                            else concat_ws(' ', quote_ident(a.attname), format_type(a.atttypid, a.atttypmod),
                                (select 'COLLATE ' || a.attcollation::regcollation
                                 from pg_type where oid = a.atttypid and typcollation <> a.attcollation),
                                (select format(case a.attgenerated when '' then 'DEFAULT %s'
                                                   when 's' then 'GENERATED ALWAYS AS (%s) STORED'
                                                   else 'GENERATED ALWAYS AS (%s)' end, pg_get_expr(adbin, id))
                                 from pg_attrdef where adrelid = id and adnum = a.attnum),
                                case when a.attidentity <> '' then (
                                    select format('GENERATED %s AS IDENTITY (SEQUENCE NAME %s INCREMENT %s'
                                                  || ' MINVALUE %s MAXVALUE %s START %s CACHE %s%s)',
                                                  case a.attidentity when 'a' then 'ALWAYS' else 'BY DEFAULT' end,
                                                  seqrelid::regclass, seqincrement, seqmin, seqmax, seqstart,
                                                  seqcache, case when seqcycle then ' CYCLE' end)
                                    from pg_sequence
                                    where seqrelid = (select objid from pg_depend
                                                      where refclassid = c.tableoid and refobjid = id
                                                        and refobjsubid = a.attnum and classid = c.tableoid
                                                        and objsubid = 0 and deptype = 'i')) end,
                                -- Before version 18 a NOT NULL has no name. One that the server would choose again is left out.
                                case when required.oid is null then case when a.attnotnull then 'NOT NULL' end
                                     when required.is_own then concat_ws(' ',
                                         case when required.conname::text <> concat_ws('_', c.relname, a.attname, 'not_null')
                                                   -- It wouldn't if another table has the name too. A comparison
                                                   -- leaves that aside, as the other may not be deployed yet.
                                                   or (select count(*) from pg_constraint other
                                                       where current_setting('waveplan.comparing', true) is distinct from 'on'
                                                         and other.conname = required.conname and other.conislocal
                                                         and other.connamespace = c.relnamespace and other.conrelid <> id) > 0
                                              then 'CONSTRAINT ' || quote_ident(required.conname) end,
                                         'NOT NULL', case when required.connoinherit then 'NO INHERIT' end) end) end,
                            E',\n    ' order by not (a.attislocal or c.relispartition), a.attnum)
                     from pg_attribute a
                     left join (select *, convalidated and (conislocal or c.relispartition) as is_own
                                from pg_constraint where conrelid = id and contype = 'n') required
                            on required.conkey[1] = a.attnum
                     where a.attrelid = id and a.attnum > 0 and not a.attisdropped
                       and (a.attislocal or c.relispartition or required.is_own)),
                    E'\n)',
                    (select ' INHERITS (' || string_agg(inhparent::regclass::text, ', ' order by inhseqno) || ')'
                     from pg_inherits where inhrelid = id and not c.relispartition)),
                case when c.relkind = 'p' then 'PARTITION BY ' || pg_get_partkeydef(id) end,
                (select 'USING ' || quote_ident(amname) from pg_am where oid = c.relam and amname <> 'heap'),
                (select 'SERVER ' || (select quote_ident(srvname) from pg_foreign_server where oid = ftserver)
                 from pg_foreign_table where ftrelid = id))
                || ';' || coalesce(
                (select string_agg(format(E'\nALTER TABLE %s ADD CONSTRAINT %I %s;',
                                          id::regclass, conname,
                                          -- The server leaves out the options of a key's index.
                                          coalesce((select regexp_replace(pg_get_constraintdef(own.oid), '( DEFERRABLE[ A-Z]*)?$',
                                                               ' WITH (' || array_to_string(reloptions, ', ') || ')\1')
                                                    from pg_class where oid = conindid and contype in ('p', 'u')),
                                                   pg_get_constraintdef(own.oid)))
                                   -- A table that inherits an unvalidated constraint when it is made has it validated.
                                   || case when convalidated then '' else coalesce((
                                       with recursive heir (oid) as (
                                           select id
                                           union
                                           select unnest(array(select inhrelid from pg_inherits where inhparent = heir.oid)) from heir)
                                       select string_agg(format(E'\nALTER TABLE IF EXISTS %s VALIDATE CONSTRAINT %I;',
                                                                oid::regclass, own.conname), '' order by oid::regclass::text)
                                       from heir
                                       where c.relkind = 'r' and (select convalidated and not conislocal from pg_constraint
                                                                  where conrelid = heir.oid and contypid = 0 and conname = own.conname)
                                      ), '') end,
                                   '' order by contype = 'f', conname)
                 from pg_constraint own
                 where conrelid = id and case contype
                     when 'f' then conislocal and conparentid = 0
                     when 'n' then conislocal and not convalidated
                     -- A parent's unvalidated check waits for the rows, and then reaches the partitions by itself.
                     when 'c' then conislocal or (c.relispartition and pg_get_constraintdef(own.oid) !~ ' NOT VALID$')
                     else contype <> 't' end), '')
                || case when c.relispartition then concat(
                    (select string_agg(E'\n' || regexp_replace(pg_get_indexdef(i.indexrelid), ' ON ONLY ', ' ON ') || ';',
                                       '' order by i.indexrelid::regclass::text)
                     from pg_index i
                     where i.indrelid = id and (select relispartition from pg_class where oid = i.indexrelid)
                       and (select count(*) from pg_constraint
                            where conrelid = id and conindid = i.indexrelid and contype in ('p', 'u', 'x')) = 0),
                    (select format(E'\nALTER TABLE %s ATTACH PARTITION %s %s;',
                                   inhparent::regclass, id::regclass, pg_get_expr(c.relpartbound, id))
                     from pg_inherits where inhrelid = id)) else '' end
        end
        from pg_class c where c.oid = id)
    end
from (select k, substr(k, 2)::oid from unnest(array[:keys]) k) wanted (k, id)

-- [additions]
-- What a CREATE has no clause for. Few objects have any, so each catalog is read once, and not for each batch of keys.
with relation as materialized (
    select c.*, c.oid::regclass as name, 'r' || coalesce(part.holder, c.oid) as object_key,
           case c.relkind when 'v' then 'VIEW' when 'm' then 'MATERIALIZED VIEW' when 'f' then 'FOREIGN TABLE'
                          when 'S' then 'SEQUENCE' when 'i' then 'INDEX' when 'I' then 'INDEX' else 'TABLE' end as kind
    from pg_class c join pg_namespace n on n.oid = c.relnamespace
    -- A key's index, a partition's share of an index and an identity's sequence are made with their table.
    left join (select conindid, conrelid from pg_constraint where contype in ('p', 'u', 'x')
               union
               select i.indexrelid, i.indrelid
               from pg_index i join pg_class x on x.oid = i.indexrelid where x.relispartition
               union
               select d.objid, d.refobjid from pg_depend d join pg_sequence on seqrelid = d.objid
               where d.classid = 'pg_class'::regclass and d.deptype = 'i') part (oid, holder) on part.oid = c.oid
    where n.nspname in (:schemas)
), addition (object_key, turn, statement) as (
    select r.object_key, 1, format('ALTER TABLE %s OF %s', r.name, r.reloftype::regtype)
    from relation r where r.reloftype <> 0
    union all
    select r.object_key, 1, format('ALTER %s %s SET (%s)', r.kind, r.name,
               concat_ws(', ', array_to_string(r.reloptions, ', '), 'toast.' || array_to_string(toast.reloptions, ', toast.')))
    from relation r left join pg_class toast on toast.oid = r.reltoastrelid
    where toast.reloptions is not null or (r.relkind = 'r' and r.reloptions is not null)
    union all
    select s.object_key, 1, format('ALTER SEQUENCE %s SET %sLOGGED', s.name, case s.relpersistence when 'u' then 'UN' end)
    from relation s join relation t on t.object_key = s.object_key and t.relkind in ('r', 'p')
    where s.relkind = 'S' and s.relpersistence <> t.relpersistence
    union all
    select s.object_key, 1, format('ALTER SEQUENCE %s AS %s MINVALUE %s MAXVALUE %s', s.name, seqtypid::regtype, seqmin, seqmax)
    from relation s join pg_sequence on seqrelid = s.oid
    join pg_depend d on d.classid = 'pg_class'::regclass and d.objid = s.oid and d.deptype = 'i'
    join pg_attribute a on a.attrelid = d.refobjid and a.attnum = d.refobjsubid
    where a.atttypid <> seqtypid
    union all
    select r.object_key, 2, format('ALTER INDEX %s ALTER COLUMN %s SET STATISTICS %s', r.name, a.attnum, a.attstattarget)
    from relation r join pg_attribute a on a.attrelid = r.oid
    where r.kind = 'INDEX' and a.attstattarget >= 0
    union all
    select 's' || oid, 2, format('ALTER STATISTICS %s.%I SET STATISTICS %s', stxnamespace::regnamespace, stxname, stxstattarget)
    from pg_statistic_ext where stxstattarget >= 0
    union all
    select r.object_key, 1, format('ALTER FOREIGN TABLE %s OPTIONS (ADD %I %L)', r.name, option_name, option_value)
    from relation r join pg_foreign_table f on f.ftrelid = r.oid, pg_options_to_table(f.ftoptions)
    union all
    select r.object_key, 2, format('ALTER %s %s ALTER COLUMN %I %s',
               r.kind || case when r.kind = 'TABLE' then ' ONLY' else '' end, r.name, a.attname, change)
    from relation r
    join pg_attribute a on a.attrelid = r.oid and a.attnum > 0 and not a.attisdropped
    join pg_type t on t.oid = a.atttypid
    left join pg_attrdef own on own.adrelid = r.oid and own.adnum = a.attnum
                            and (not (a.attislocal or r.relispartition) or r.relkind = 'v')
    left join (select distinct on (i.inhrelid, p.attname) i.inhrelid, p.attrelid, p.attname, p.attnum, p.attstorage,
                      bool_or(p.atthasdef) over same_name as atthasdef, bool_or(p.attnotnull) over same_name as attnotnull,
                      max(to_jsonb(p) ->> 'attcompression') over same_name as attcompression
               from pg_inherits i join pg_class child on child.oid = i.inhrelid and not child.relispartition
               join pg_attribute p on p.attrelid = i.inhparent and p.attnum > 0
               window same_name as (partition by i.inhrelid, p.attname)
               order by i.inhrelid, p.attname, i.inhseqno) above on above.inhrelid = r.oid and above.attname = a.attname
    left join pg_attrdef inherited on inherited.adrelid = above.attrelid and inherited.adnum = above.attnum,
    unnest(array[
        case when a.attgenerated = '' and pg_get_expr(own.adbin, r.oid) <> coalesce(pg_get_expr(inherited.adbin, above.attrelid), '')
                 then 'SET DEFAULT ' || pg_get_expr(own.adbin, r.oid)
             when above.atthasdef and not a.atthasdef then 'DROP DEFAULT' end,
        -- From version 18 on, it is a constraint in the CREATE.
        case when a.attnotnull and not a.attislocal and not above.attnotnull
                  and current_setting('server_version_num')::int < 180000 then 'SET NOT NULL' end,
        case when a.attstorage <> t.typstorage or a.attstorage <> above.attstorage then 'SET STORAGE ' || case a.attstorage
            when 'p' then 'PLAIN' when 'e' then 'EXTERNAL' when 'm' then 'MAIN' else 'EXTENDED' end end,
        case when a.attlen = -1 then 'SET COMPRESSION ' || case to_jsonb(a) ->> 'attcompression'
            when 'p' then 'pglz' when 'l' then 'lz4' else case when above.attcompression <> '' then 'default' end end end,
        'SET STATISTICS ' || nullif(a.attstattarget, -1),
        -- These are the only options that a column can be given.
        (select 'SET (' || string_agg(setting, ', ') || ')'
         from unnest(a.attoptions) setting where setting ~ '^n_distinct(_inherited)?='),
        case when a.attfdwoptions is not null then (
            select 'OPTIONS (' || string_agg(format('ADD %I %L', option_name, option_value), ', ') || ')'
            from pg_options_to_table(a.attfdwoptions)) end]) change
    where r.relkind in ('r', 'p', 'f', 'v', 'm') and change is not null
    union all
    select r.object_key, 3, format('ALTER TABLE %s %s', r.name, change)
    from relation r,
         unnest(array[case r.relreplident when 'f' then 'REPLICA IDENTITY FULL' when 'n' then 'REPLICA IDENTITY NOTHING' end,
                      case when r.relrowsecurity then 'ENABLE ROW LEVEL SECURITY' end,
                      case when r.relforcerowsecurity then 'FORCE ROW LEVEL SECURITY' end]) change
    where r.relkind in ('r', 'p') and change is not null
    union all
    select x.object_key, 3, format('ALTER TABLE %s %s %I', i.indrelid::regclass, change, x.relname)
    from relation x join pg_index i on i.indexrelid = x.oid,
    unnest(array[case when i.indisclustered then 'CLUSTER ON' end,
                 case when i.indisreplident then 'REPLICA IDENTITY USING INDEX' end]) change
    where change is not null
    union all
    -- It goes with whichever of the two is made later.
    select case when used.refobjid is null then s.object_key else 'r' || d.refobjid end, 3,
           format('ALTER SEQUENCE %s OWNED BY %s.%I', s.name, d.refobjid::regclass, a.attname)
    from relation s
    join pg_depend d on d.classid = 'pg_class'::regclass and d.objid = s.oid and d.refclassid = d.classid and d.deptype = 'a'
    join pg_attribute a on a.attrelid = d.refobjid and a.attnum = d.refobjsubid
    left join (select distinct f.adrelid, u.refobjid
               from pg_attrdef f join pg_depend u on u.classid = f.tableoid and u.objid = f.oid
               where u.refclassid = 'pg_class'::regclass) used on used.adrelid = d.refobjid and used.refobjid = s.oid
    where s.relkind = 'S'
    union all
    select 'g' || oid, 3, format('ALTER TABLE %s %s TRIGGER %I', tgrelid::regclass,
               case tgenabled when 'D' then 'DISABLE' when 'R' then 'ENABLE REPLICA' else 'ENABLE ALWAYS' end, tgname)
    from pg_trigger where tgenabled <> 'O'
    union all
    select 'w' || oid, 3, format('ALTER TABLE %s %s RULE %I', ev_class::regclass,
               case ev_enabled when 'D' then 'DISABLE' when 'R' then 'ENABLE REPLICA' else 'ENABLE ALWAYS' end, rulename)
    from pg_rewrite where ev_enabled <> 'O'
    union all
    select 't' || contypid, 3,
           format('ALTER DOMAIN %s ADD CONSTRAINT %I %s', contypid::regtype, conname, pg_get_constraintdef(oid))
    from pg_constraint where contypid <> 0 and not convalidated
    union all
    select note.object_key, 4, format('COMMENT ON %s IS %L', note.subject, d.description)
    from pg_description d
    join (select 'pg_class'::regclass, oid, 0, object_key, kind || ' ' || name from relation
          union all
          select 'pg_class'::regclass, r.oid, a.attnum, case r.relkind when 'c' then 't' || r.reltype else r.object_key end,
                 format('COLUMN %s.%I', r.name, a.attname)
          from relation r join pg_description d on d.classoid = 'pg_class'::regclass and d.objoid = r.oid and d.objsubid > 0
          join pg_attribute a on a.attrelid = r.oid and a.attnum = d.objsubid
          union all
          select k.tableoid, k.oid, 0, case k.contypid when 0 then 'r' || k.conrelid else 't' || k.contypid end,
                 format('CONSTRAINT %I ON %s', k.conname,
                        case k.contypid when 0 then k.conrelid::regclass::text else 'DOMAIN ' || k.contypid::regtype end)
          from pg_constraint k join pg_description d on d.classoid = k.tableoid and d.objoid = k.oid
          where k.contype <> 't' and (k.conislocal or (k.contype <> 'f' and k.convalidated))
          union all
          select tableoid, oid, 0, 'g' || oid, format('TRIGGER %I ON %s', tgname, tgrelid::regclass)
          from pg_trigger where not tgisinternal
          union all
          select tableoid, oid, 0, 'p' || oid, format('POLICY %I ON %s', polname, polrelid::regclass) from pg_policy
          union all
          select tableoid, oid, 0, 'w' || oid, format('RULE %I ON %s', rulename, ev_class::regclass)
          from pg_rewrite where rulename <> '_RETURN'
          union all
          select tableoid, oid, 0, 's' || oid, format('STATISTICS %s.%I', stxnamespace::regnamespace, stxname)
          from pg_statistic_ext
          union all
          select tableoid, oid, 0, 'n' || oid, format('SCHEMA %I', nspname) from pg_namespace
          union all
          select t.tableoid, t.oid, 0, 't' || t.oid, 'TYPE ' || t.oid::regtype
          from pg_type t join pg_description d on d.classoid = t.tableoid and d.objoid = t.oid
          where t.typnamespace <> 'pg_catalog'::regnamespace
          union all
          select tableoid, oid, 0, 'f' || oid, 'ROUTINE ' || oid::regprocedure
          from pg_proc where pronamespace <> 'pg_catalog'::regnamespace
         ) note (classid, objid, part, object_key, subject)
      on note.classid = d.classoid and note.objid = d.objoid and note.part = d.objsubid
)
select object_key, statement from addition order by turn, statement collate "C"

-- [supplied]
select n.nspname, o.name
from (select tableoid, oid, relnamespace, relname from pg_class
      union all
      select tableoid, oid, pronamespace, proname from pg_proc
      union all
      select tableoid, oid, typnamespace, typname from pg_type) o (classid, objid, namespace, name)
join pg_depend d on d.classid = o.classid and d.objid = o.objid and d.deptype = 'e'
join pg_namespace n on n.oid = o.namespace

-- [unplanned]
-- All else that pg_dump shows, but for owners and grants. A run also asks both of its servers, and compares the answers.
select o.kind, coalesce(o.name, (pg_identify_object(o.classid, o.objid, 0)).identity)
from (select 'extension', extname::text, 0::oid, tableoid, oid from pg_extension
      union all select 'event trigger', null, 0, tableoid, oid from pg_event_trigger
      union all select 'foreign-data wrapper', null, 0, tableoid, oid from pg_foreign_data_wrapper
      union all select 'foreign server', null, 0, tableoid, oid from pg_foreign_server
      union all select 'user mapping', format('%I on %I', usename, srvname), 0, 0, umid from pg_user_mappings
      union all select 'publication', null, 0, tableoid, oid from pg_publication
      union all select 'published table', format('%I.%I in %I', schemaname, tablename, pubname), 0, 0, p.oid
                from pg_publication_tables join pg_publication p using (pubname) where not p.puballtables
      union all select 'subscription', subname, 0, 0, 16384 from pg_subscription
                where subdbid = (select oid from pg_database where datname = current_database())
      union all select 'language', null, 0, tableoid, oid from pg_language
      union all select 'access method', null, 0, tableoid, oid from pg_am
      union all select 'transform', null, 0, tableoid, oid from pg_transform
      union all select 'cast', null, 0, tableoid, oid from pg_cast
      union all select 'collation', null, collnamespace, tableoid, oid from pg_collation
      union all select 'conversion', null, connamespace, tableoid, oid from pg_conversion
      union all select 'operator', null, oprnamespace, tableoid, oid from pg_operator
      union all select 'operator class', null, opcnamespace, tableoid, oid from pg_opclass
      union all select 'operator family', null, opfnamespace, tableoid, oid from pg_opfamily
      union all select 'text search configuration', null, cfgnamespace, tableoid, oid from pg_ts_config
      union all select 'text search dictionary', null, dictnamespace, tableoid, oid from pg_ts_dict
      union all select 'text search parser', null, prsnamespace, tableoid, oid from pg_ts_parser
      union all select 'text search template', null, tmplnamespace, tableoid, oid from pg_ts_template
      union all select 'shell type', null, typnamespace, tableoid, oid from pg_type where not typisdefined
      union all select 'security label', format('%s on %s', label, objname), coalesce(objnamespace, 0), 0, objoid
                from pg_seclabels where objtype not in ('role', 'database', 'tablespace')
      union all select 'place in a tablespace', format('%s.%I in %I', relnamespace::regnamespace, relname, spcname),
                       relnamespace, c.tableoid, c.oid
                from pg_class c join pg_tablespace s on s.oid = c.reltablespace
      union all select 'comment on the schema public', description, n.oid, 0, 16384
                from pg_namespace n join pg_description on classoid = n.tableoid and objoid = n.oid
                where nspname = 'public' and description <> 'standard public schema'
      union all select distinct 'order of inherited columns', format('%s.%I', relnamespace::regnamespace, relname),
                       relnamespace, 0::oid, c.oid
                from pg_inherits join pg_class c on c.oid = inhrelid and c.relkind = 'r' and not c.relispartition
                join pg_attribute own on own.attrelid = c.oid and own.attnum > 0 and own.attinhcount = 0 and not own.attisdropped
                join pg_attribute later on later.attrelid = c.oid and later.attnum > own.attnum and later.attinhcount > 0
                                       and not later.attisdropped
      union all select 'setting of a trigger on a partition',
                       format('%I on %s.%I (%s)', own.tgname, relnamespace::regnamespace, relname, own.tgenabled),
                       relnamespace, 0, own.oid
                from pg_trigger own join pg_trigger above on above.oid = own.tgparentid join pg_class c on c.oid = own.tgrelid
                where own.tgenabled <> above.tgenabled
     ) o (kind, name, namespace, classid, objid)
left join pg_namespace n on n.oid = o.namespace
-- Lower numbers are the system's.
where o.objid >= 16384 and (o.namespace = 0 or n.nspname in (:schemas))
  and not exists (select from pg_depend d where d.classid = o.classid and d.objid = o.objid and d.deptype in ('e', 'i'))
