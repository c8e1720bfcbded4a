-- Oracle 12.1 and later. CatalogQuery.java says what each section returns.
-- It reads the DBA_ views, because the ALL_ views leave out, silently, whatever the login has no right to.
-- A key is owner"name"type, as no name can hold a double quote. A materialized view has the key of its table.

-- [begin]
set transaction read only

-- [databases]
select sys_context('USERENV', 'DB_NAME'), 1 from dual

-- [schemas]
select username from dba_users where oracle_maintained = 'N'
union all
select 'PUBLIC' from dual

-- [objects]
select username || '""USER', username, username, 'schema', null, null, 0
from dba_users u
where username in (:schemas) and exists (select 1 from dba_objects o where o.owner = u.username)
union all
select o.owner || '"' || o.object_name || '"' || replace(o.object_type, 'MATERIALIZED VIEW', 'TABLE'),
       o.owner, o.object_name, o.object_type, null, null,
       case when o.object_type in ('FUNCTION', 'PROCEDURE', 'PACKAGE', 'PACKAGE BODY', 'TYPE BODY', 'TRIGGER')
            then 1 else 0 end
from dba_objects o
where o.owner in (:schemas)
  and o.object_type in ('TABLE', 'VIEW', 'MATERIALIZED VIEW', 'SEQUENCE', 'SYNONYM', 'INDEX', 'TYPE', 'TYPE BODY',
                        'FUNCTION', 'PROCEDURE', 'PACKAGE', 'PACKAGE BODY', 'TRIGGER')
  -- Left out: what the system made or named, earlier versions of types, and the recycle bin.
  and o.oracle_maintained = 'N' and o.generated = 'N' and o.secondary = 'N' and o.subobject_name is null
  and o.object_name not like 'BIN$%'
  and not exists (select 1 from dba_mviews m
                  where o.object_type = 'TABLE' and m.owner = o.owner and m.mview_name = o.object_name)
  and not exists (select 1 from dba_constraints k
                  where o.object_type = 'INDEX' and k.owner = o.owner and k.index_name = o.object_name
                    and k.constraint_name = o.object_name)

-- [dependencies]
select owner || '"' || name || '"' || replace(type, 'MATERIALIZED VIEW', 'TABLE'), null,
       case when referenced_link_name is null
            then referenced_owner || '"' || referenced_name || '"'
                 || replace(referenced_type, 'MATERIALIZED VIEW', 'TABLE') end,
       referenced_link_name, null, referenced_owner, referenced_name
from dba_dependencies
where owner in (:schemas) and referenced_type <> 'NON-EXISTENT'
  and not (type = 'MATERIALIZED VIEW' and referenced_owner = owner and referenced_name = name)

-- [dependencies]
-- A public synonym is mostly outside the scope, while what it stands for is inside.
select d.owner || '"' || d.name || '"' || replace(d.type, 'MATERIALIZED VIEW', 'TABLE'), null,
       y.referenced_owner || '"' || y.referenced_name || '"' || replace(y.referenced_type, 'MATERIALIZED VIEW', 'TABLE'),
       null, null, null, null
from dba_dependencies d
join dba_dependencies y on y.owner = 'PUBLIC' and y.name = d.referenced_name and y.type = 'SYNONYM'
where d.owner in (:schemas) and d.referenced_owner = 'PUBLIC' and d.referenced_type = 'SYNONYM'
  and d.referenced_link_name is null and y.referenced_link_name is null

-- [dependencies]
select k.owner || '"' || k.table_name || '"TABLE', 'FOREIGN KEY', p.owner || '"' || p.table_name || '"TABLE',
       null, null, null, null
from dba_constraints k join dba_constraints p on p.owner = k.r_owner and p.constraint_name = k.r_constraint_name
where k.owner in (:schemas) and k.constraint_type = 'R'
union all
select owner || '"' || index_name || '"INDEX', 'INDEX', table_owner || '"' || table_name || '"TABLE',
       null, null, null, null
from dba_indexes
where owner in (:schemas)

-- [dependencies]
select owner || '"' || synonym_name || '"SYNONYM', 'SYNONYM', null, db_link, null, table_owner, table_name
from dba_synonyms
where owner in (:schemas)

-- [sizes]
-- The rows are those of the last statistics. The bytes are those of the table's segments and its large objects'.
select t.owner || '"' || t.table_name || '"TABLE', t.num_rows, held.bytes
from dba_tables t
left join (select s.owner, coalesce(l.table_name, s.segment_name) as table_name, sum(s.bytes) as bytes
           from dba_segments s left join dba_lobs l on l.owner = s.owner and l.segment_name = s.segment_name
           where s.owner in (:schemas) and (s.segment_type like 'TABLE%' or l.table_name is not null)
           group by s.owner, coalesce(l.table_name, s.segment_name)
          ) held on held.owner = t.owner and held.table_name = t.table_name
where t.owner in (:schemas)

-- [definitions]
select owner || '"' || name || '"' || type, case when line = 1 then 'CREATE OR REPLACE ' end, text
from dba_source
where owner in (:schemas)
order by owner, name, type, line

-- [definitions]
-- A view's stored text is its query, without its list of columns.
select v.owner || '"' || v.view_name || '"VIEW',
       case when c.column_id = 1 then 'CREATE VIEW "' || v.owner || '"."' || v.view_name || '" (' else ', ' end,
       '"' || c.column_name || '"'
from dba_views v join dba_tab_columns c on c.owner = v.owner and c.table_name = v.view_name
where v.owner in (:schemas) and c.column_id is not null
order by v.owner, v.view_name, c.column_id

-- [definitions]
-- The text is a LONG, which can't be joined to another, or stand in a UNION.
select owner || '"' || view_name || '"VIEW', ') AS ', text
from dba_views
where owner in (:schemas)

-- [definitions]
select owner || '"' || mview_name || '"TABLE',
       'CREATE MATERIALIZED VIEW "' || owner || '"."' || mview_name || '" AS ', query
from dba_mviews
where owner in (:schemas)

-- [supplied]
select owner, object_name from dba_objects where owner = 'PUBLIC' and oracle_maintained = 'Y'

-- [unplanned]
select lower(object_type), object_name
from dba_objects
where owner in (:schemas) and oracle_maintained = 'N'
  and object_type in ('DATABASE LINK', 'JOB', 'QUEUE', 'JAVA SOURCE', 'LIBRARY', 'OPERATOR')
