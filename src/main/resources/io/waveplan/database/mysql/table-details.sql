-- SourceQuery.java says what this returns.
select 'table', '' from information_schema.tables where table_schema = :schema and table_name = :object
union all
select 'comment', 'the table''s comment' from information_schema.tables
where table_schema = :schema and table_name = :object and table_comment <> ''
union all
select 'partitioning', 'its partitioning' from information_schema.tables
where table_schema = :schema and table_name = :object and create_options like '%partitioned%'
union all
select 'rowHistory', 'the history of its rows' from information_schema.tables
where table_schema = :schema and table_name = :object and table_type = 'SYSTEM VERSIONED'
union all
select 'collation', concat('the collation ', collation_name, ' of ', column_name) from information_schema.columns
where table_schema = :schema and table_name = :object and collation_name not like '%bin'
  and data_type not in ('enum', 'set')
union all
select 'comment', concat('the comment on ', column_name) from information_schema.columns
where table_schema = :schema and table_name = :object and column_comment <> ''
union all
select 'typeAsText', concat('the list of values of ', column_name) from information_schema.columns
where table_schema = :schema and table_name = :object and data_type in ('enum', 'set')
union all
select 'default', concat('ON UPDATE of ', column_name) from information_schema.columns
where table_schema = :schema and table_name = :object and extra like '%on update%'
union all
select 'key', concat('the limit of ', index_name, ' to the start of ', column_name) from information_schema.statistics
where table_schema = :schema and table_name = :object and non_unique = 0 and sub_part is not null
union all
select distinct 'index', index_name from information_schema.statistics
where table_schema = :schema and table_name = :object and (non_unique = 1 or column_name is null)
