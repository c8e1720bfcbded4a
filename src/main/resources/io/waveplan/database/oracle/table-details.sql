-- SourceQuery.java says what this returns. A login sees all of these for a table that it has any right to.
with t as (select owner, table_name, partitioned from all_tables where owner = :schema and table_name = :object)
select 'table', null from t
union all
-- NOT NULL is stored as a check.
select 'check', 'the check ' || k.constraint_name
from t join all_constraints k on k.owner = t.owner and k.table_name = t.table_name
where k.constraint_type = 'C' and not regexp_like(k.search_condition_vc, '^"[^"]+" IS NOT NULL$')
union all
select 'key', 'the deferring of ' || k.constraint_name
from t join all_constraints k on k.owner = t.owner and k.table_name = t.table_name where k.deferrable = 'DEFERRABLE'
union all
select 'collation', 'the collation ' || c.collation || ' of ' || c.column_name
from t join all_tab_columns c on c.owner = t.owner and c.table_name = t.table_name
where c.collation not in ('USING_NLS_COMP', 'BINARY')
union all
select 'identity', 'the step of ' || c.column_name
from t join all_tab_identity_cols c on c.owner = t.owner and c.table_name = t.table_name
where c.identity_options not like '%INCREMENT BY: 1,%'
union all
select 'comment', 'the table''s comment'
from t join all_tab_comments c on c.owner = t.owner and c.table_name = t.table_name where c.comments is not null
union all
select 'comment', 'the comment on ' || c.column_name
from t join all_col_comments c on c.owner = t.owner and c.table_name = t.table_name where c.comments is not null
union all
select 'partitioning', 'its partitioning' from t where t.partitioned = 'YES'
union all
select 'rowSecurity', 'the policy ' || p.policy_name
from t join all_policies p on p.object_owner = t.owner and p.object_name = t.table_name
union all
select 'index', i.index_name
from t join all_indexes i on i.table_owner = t.owner and i.table_name = t.table_name
where i.generated = 'N' and (i.uniqueness = 'NONUNIQUE' or i.index_type like 'FUNCTION%')
