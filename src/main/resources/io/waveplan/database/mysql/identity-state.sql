-- SourceQuery.java says what this returns.
select c.column_name, t.auto_increment, 0
from information_schema.tables t, information_schema.columns c
where t.table_schema = :schema and t.table_name = :object and t.auto_increment is not null
  and c.table_schema = :schema and c.table_name = :object and c.extra like '%auto_increment%'
