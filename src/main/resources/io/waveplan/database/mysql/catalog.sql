-- MySQL and MariaDB. CatalogQuery.java says what each section returns.
-- A database here is what others call a schema. All needs come from the objects' texts, which only SHOW CREATE gives whole.
-- A key is kind`database`name.

-- [begin]
-- A server's own settings would cut the lists short, and change the quotes and options that SHOW CREATE writes.
set sql_select_limit = 18446744073709551615, sql_mode = '', sql_quote_show_create = 1

-- [state]
select count(*), max(create_time)
from information_schema.tables
where table_schema not in ('information_schema', 'mysql', 'performance_schema', 'sys')

-- [state]
select count(*), max(last_altered) from information_schema.routines

-- [schemas]
select schema_name
from information_schema.schemata
where schema_name not in ('information_schema', 'mysql', 'performance_schema', 'sys')

-- [opened_schema]
select schema_name from information_schema.schemata where schema_name = database()

-- [objects]
select concat('schema`', schema_name), schema_name, schema_name, 'schema', null, null, 0
from information_schema.schemata
where cast(schema_name as binary) in (:schemas)

-- [objects]
select concat('table`', table_schema, '`', table_name), table_schema, table_name,
       case table_type when 'VIEW' then 'view' when 'SEQUENCE' then 'sequence' else 'table' end, null, null, 1
from information_schema.tables
where cast(table_schema as binary) in (:schemas) and table_type <> 'TEMPORARY'

-- [objects]
select concat(routine_type, '`', routine_schema, '`', routine_name), routine_schema, routine_name, routine_type, null, null, 1
from information_schema.routines
where cast(routine_schema as binary) in (:schemas)

-- [objects]
select concat('trigger`', trigger_schema, '`', trigger_name), trigger_schema, trigger_name, 'trigger', null, null, 1
from information_schema.triggers
where cast(trigger_schema as binary) in (:schemas)

-- [objects]
select concat('event`', event_schema, '`', event_name), event_schema, event_name, 'event', null, null, 1
from information_schema.events
where cast(event_schema as binary) in (:schemas)

-- [sizes]
-- InnoDB only estimates its rows.
select concat('table`', table_schema, '`', table_name), table_rows, data_length
from information_schema.tables
where cast(table_schema as binary) in (:schemas) and table_type in ('BASE TABLE', 'SYSTEM VERSIONED')

-- [dependencies]
-- Triggers of one table and event fire in the order of their creation, and a trigger's text loses its FOLLOWS.
select concat('trigger`', later.trigger_schema, '`', later.trigger_name), 'REFERENCE',
       concat('trigger`', earlier.trigger_schema, '`', earlier.trigger_name), null, null, null, null
from information_schema.triggers later
join information_schema.triggers earlier
  on earlier.trigger_schema = later.trigger_schema
 and cast(earlier.event_object_table as binary) = cast(later.event_object_table as binary)
 and earlier.event_manipulation = later.event_manipulation and earlier.action_timing = later.action_timing
 and earlier.action_order = later.action_order - 1
where cast(later.trigger_schema as binary) in (:schemas)

-- [shown]
show create :type :name

-- [lacking_privileges]
-- The catalog leaves out what the login has no right to. These views don't show the rights that come from a role.
select needed.privilege, s.schema_name
from information_schema.schemata s
cross join (select 'SELECT' as privilege union all select 'TRIGGER' union all select 'EVENT' union all select 'EXECUTE') needed
cross join (select concat('''', replace(current_user(), '@', '''@'''), '''') as grantee) login
where cast(s.schema_name as binary) in (:schemas)
  and not exists (select 1 from information_schema.user_privileges p
                  where cast(p.grantee as binary) = login.grantee and cast(p.privilege_type as binary) = needed.privilege)
  and not exists (select 1 from information_schema.schema_privileges p
                  where cast(p.grantee as binary) = login.grantee and cast(p.privilege_type as binary) = needed.privilege
                    and cast(s.schema_name as binary) like p.table_schema)
