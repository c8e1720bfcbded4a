-- SourceQuery.java says what this returns. last_number is the first that no cache holds.
select c.column_name, q.last_number, 0
from all_tab_identity_cols c
left join all_sequences q on q.sequence_owner = c.owner and q.sequence_name = c.sequence_name
where c.owner = :schema and c.table_name = :object
