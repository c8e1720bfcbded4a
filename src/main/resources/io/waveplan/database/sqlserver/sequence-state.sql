-- SourceQuery.java says what this returns. An unused sequence shows its start, so that one number is passed over.
select cast(q.current_value as decimal(38, 0)), 1
from :database.sys.sequences q join :database.sys.schemas s on s.schema_id = q.schema_id
where s.name = :schema and q.name = :object
