-- SQL Server 2012 and later. CatalogQuery.java says what each section returns.
-- A key is a letter (s, o, t, i for sys.schemas, sys.objects, sys.types, sys.indexes) and an id.

-- [databases]
select name, case when name = db_name() then 1 else 0 end from sys.databases where has_dbaccess(name) = 1

-- [permitted]
-- Without it the catalog views leave out, silently, whatever the login has no right to.
select has_perms_by_name(quotename(db_name()), 'DATABASE', 'VIEW DEFINITION')

-- [state]
select count(*), max(modify_date) from sys.objects

-- [schemas]
-- 3 and 4 are INFORMATION_SCHEMA and sys, and the schemas of the fixed roles start at 16384.
select name from sys.schemas where schema_id not in (3, 4) and schema_id < 16384

-- [objects]
select concat('s', schema_id), name, name, 'schema', null, null, 0
from sys.schemas
where name in (:schemas) and name not in ('dbo', 'guest')
union all
select concat('o', o.object_id), s.name, o.name, o.type, null, null,
       case when o.type in ('V', 'P', 'PC', 'FN', 'IF', 'TF', 'FS', 'FT', 'AF', 'TR', 'TA') then 1 else 0 end
from sys.objects o join sys.schemas s on s.schema_id = o.schema_id
where s.name in (:schemas) and o.is_ms_shipped = 0
  and o.type in ('U', 'ET', 'SO', 'SN', 'V', 'P', 'PC', 'FN', 'IF', 'TF', 'FS', 'FT', 'AF', 'TR', 'TA')
union all
select concat('t', t.user_type_id), s.name, t.name, case when t.is_table_type = 1 then 'TT' else 'type' end,
       null, null, 0
from sys.types t join sys.schemas s on s.schema_id = t.schema_id
where s.name in (:schemas) and t.is_user_defined = 1
union all
select concat('i', i.object_id, '.', i.index_id), s.name, i.name, 'index', null, o.name, 0
from sys.indexes i join sys.objects o on o.object_id = i.object_id join sys.schemas s on s.schema_id = o.schema_id
where s.name in (:schemas) and o.is_ms_shipped = 0 and o.type in ('U', 'V')
  and i.index_id > 0 and i.is_primary_key = 0 and i.is_unique_constraint = 0 and i.is_hypothetical = 0

-- [dependencies]
-- A check or a default is an object of its own here, and its needs are its table's. A name without an id that could
-- have had one is an alias as often as a missing table, and is left to the scan of the text.
select concat('o', case when o.type in ('C', 'D') then o.parent_object_id else o.object_id end),
       case o.type when 'C' then 'CHECK' when 'D' then 'DEFAULT' end,
       case when d.referenced_id is not null
            then concat(case when d.referenced_class = 6 then 't' else 'o' end, d.referenced_id) end,
       d.referenced_server_name, d.referenced_database_name, d.referenced_schema_name, d.referenced_entity_name
from sys.sql_expression_dependencies d
join sys.objects o on o.object_id = d.referencing_id join sys.schemas s on s.schema_id = o.schema_id
where s.name in (:schemas) and d.referencing_class = 1 and d.referenced_class in (1, 6)
  and (d.referenced_id is not null or d.is_caller_dependent = 1
       or (d.referenced_database_name is not null and d.is_ambiguous = 0))
  and (d.referenced_id is null or d.referenced_class = 6
       or d.referenced_id not in (o.object_id, o.parent_object_id))

-- [dependencies]
select distinct need.object_key, need.verb, need.needed_key, null, null, null, null
from (select parent_object_id as object_id, concat('o', parent_object_id) as object_key, 'FOREIGN KEY' as verb,
             concat('o', referenced_object_id) as needed_key
      from sys.foreign_keys
      union all
      select parent_object_id, concat('o', parent_object_id), 'FOREIGN KEY',
             concat('i', referenced_object_id, '.', key_index_id)
      from sys.foreign_keys
      union all
      select object_id, concat('o', object_id), 'TRIGGER', concat('o', parent_object_id)
      from sys.objects where type in ('TR', 'TA')
      union all
      select object_id, concat('i', object_id, '.', index_id), 'INDEX', concat('o', object_id)
      from sys.indexes where index_id > 0
      union all
      select object_id, concat('o', object_id), 'TYPE', concat('t', user_type_id)
      from sys.columns where user_type_id <> system_type_id
      union all
      select object_id, concat('o', object_id), 'TYPE', concat('t', user_type_id)
      from sys.parameters where user_type_id <> system_type_id) need
join sys.objects o on o.object_id = need.object_id join sys.schemas s on s.schema_id = o.schema_id
where s.name in (:schemas)

-- [dependencies]
select concat('t', t.user_type_id), 'TYPE', concat('t', c.user_type_id), null, null, null, null
from sys.table_types t
join sys.columns c on c.object_id = t.type_table_object_id join sys.schemas s on s.schema_id = t.schema_id
where s.name in (:schemas) and c.user_type_id <> c.system_type_id

-- [dependencies]
select concat('o', y.object_id), 'SYNONYM', null, parsename(y.base_object_name, 4), parsename(y.base_object_name, 3),
       parsename(y.base_object_name, 2), parsename(y.base_object_name, 1)
from sys.synonyms y join sys.schemas s on s.schema_id = y.schema_id
where s.name in (:schemas)

-- [sizes]
-- Index 0 or 1 holds the rows. Allocation units of type 2 hold large objects, and a page has 8 KiB.
select concat('o', p.object_id), sum(p.rows),
       sum(coalesce(in_row.pages, 0) + coalesce(large.pages, 0)) * 8192
from sys.partitions p
join sys.objects o on o.object_id = p.object_id join sys.schemas s on s.schema_id = o.schema_id
left join (select container_id, sum(used_pages) as pages from sys.allocation_units where type in (1, 3)
           group by container_id) in_row on in_row.container_id = p.hobt_id
left join (select container_id, sum(used_pages) as pages from sys.allocation_units where type = 2
           group by container_id) large on large.container_id = p.partition_id
where s.name in (:schemas) and o.type = 'U' and p.index_id in (0, 1)
group by p.object_id

-- [definitions]
-- The text of an encrypted module is null, and a CLR routine has no row.
select concat('o', m.object_id), m.definition
from sys.sql_modules m join sys.objects o on o.object_id = m.object_id join sys.schemas s on s.schema_id = o.schema_id
where s.name in (:schemas)

-- [unplanned]
select 'database trigger', name from sys.triggers where parent_class = 0 and is_ms_shipped = 0

-- [unplanned]
select lower(replace(o.type_desc, '_', ' ')), o.name
from sys.objects o join sys.schemas s on s.schema_id = o.schema_id
where s.name in (:schemas) and o.is_ms_shipped = 0 and o.type in ('SQ', 'R', 'SP')
