-- SourceQuery.java says what this returns.
select c.name, cast(coalesce(c.last_value, c.seed_value) as decimal(38, 0)), case when c.last_value is null then 0 else 1 end
from :database.sys.identity_columns c
join :database.sys.objects o on o.object_id = c.object_id join :database.sys.schemas s on s.schema_id = o.schema_id
where s.name = :schema and o.name = :object
