-- SourceQuery.java says what this returns. A login sees all of these for a table that it has any right to.
with t as (
    select o.object_id from :database.sys.objects o join :database.sys.schemas s on s.schema_id = o.schema_id
    where s.name = :schema and o.name = :object
)
select 'table', cast('' as nvarchar(400)) collate database_default from t
union all
select 'check', concat('the check ', k.name) from t join :database.sys.check_constraints k on k.parent_object_id = t.object_id
union all
select 'check', concat('the rule of ', c.name)
from t join :database.sys.columns c on c.object_id = t.object_id where c.rule_object_id <> 0
union all
select 'collation', concat('the collation ', c.collation_name, ' of ', c.name)
from t join :database.sys.columns c on c.object_id = t.object_id where c.collation_name not like '%[_]BIN%'
union all
select 'identity', concat('the step of ', c.name)
from t join :database.sys.identity_columns c on c.object_id = t.object_id where cast(c.increment_value as bigint) <> 1
union all
select 'comment', concat('the property ', p.name, ' of ', coalesce(c.name, 'the table'))
from t join :database.sys.extended_properties p on p.class = 1 and p.major_id = t.object_id
left join :database.sys.columns c on c.object_id = t.object_id and c.column_id = p.minor_id
union all
select 'partitioning', concat('the partition scheme ', d.name)
from t join :database.sys.indexes i on i.object_id = t.object_id and i.index_id in (0, 1)
join :database.sys.data_spaces d on d.data_space_id = i.data_space_id and d.type = 'PS'
union all
-- Versions before 2016 have no such property, and give null.
select 'rowHistory', 'the recording of its rows'' history' from t where objectproperty(t.object_id, 'TableTemporalType') = 2
union all
select 'index', i.name
from t join :database.sys.indexes i on i.object_id = t.object_id
where i.index_id > 0 and i.is_hypothetical = 0 and (i.is_unique = 0 or i.has_filter = 1)
