-- SourceQuery.java says what this returns. The first SELECT of a union sets the length of each column.
select cast('table' as varchar(20)), cast('' as varchar(400) character set unicode)
from DBC.TablesV where DatabaseName = :schema and TableName = :object
union all
select 'comment', 'the table''s comment'
from DBC.TablesV where DatabaseName = :schema and TableName = :object and CommentString is not null
union all
select 'check', 'the refusal of duplicate rows'
from DBC.TablesV where DatabaseName = :schema and TableName = :object and CheckOpt = 'N'
union all
select 'check', 'the check ' || coalesce(ConstraintName, 'of the table')
from DBC.Table_LevelConstraintsV where DatabaseName = :schema and TableName = :object
union all
select 'check', 'the check of ' || ColumnName
from DBC.ColumnsV where DatabaseName = :schema and TableName = :object and ColumnConstraint is not null
union all
select 'collation', 'NOT CASESPECIFIC of ' || ColumnName
from DBC.ColumnsV
where DatabaseName = :schema and TableName = :object and ColumnType in ('CF', 'CV') and UpperCaseFlag in ('N', 'U')
union all
select 'comment', 'the comment on ' || ColumnName
from DBC.ColumnsV where DatabaseName = :schema and TableName = :object and CommentString is not null
union all
select 'partitioning', 'its partitioning'
from DBC.IndexConstraintsV where DatabaseName = :schema and TableName = :object and ConstraintType = 'Q'
union all
select 'index', coalesce(IndexName, 'on ' || ColumnName)
from DBC.IndicesV
where DatabaseName = :schema and TableName = :object and IndexType in ('S', 'V', 'H') and UniqueFlag = 'N' and ColumnPosition = 1
