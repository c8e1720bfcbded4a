-- Teradata 14.10 and later. CatalogQuery.java says what each section returns.
-- A database here is what others call a schema, and only foreign keys are recorded: other needs come from the text.
-- A key is database"name.

-- [state]
select count(*), max(LastAlterTimeStamp) from DBC.TablesV

-- [schemas]
select DatabaseName
from DBC.DatabasesV
where upper(DatabaseName) not in (
    'ALL', 'CRASHDUMPS', 'DBC', 'DBCMNGR', 'DEFAULT', 'EXTERNAL_AP', 'EXTUSER', 'LOCKLOGSHREDDER', 'PUBLIC', 'SQLJ',
    'SYS_CALENDAR', 'SYSADMIN', 'SYSBAR', 'SYSJDBC', 'SYSLIB', 'SYSSPATIAL', 'SYSTEMFE', 'SYSUDTLIB', 'SYSUIF',
    'TD_SERVER_DB', 'TD_SYSFNLIB', 'TD_SYSGPL', 'TD_SYSXML', 'TDMAPS', 'TDPUSER', 'TDQCD', 'TDSTATS', 'TDWM')

-- [objects]
select d.DatabaseName || '"', d.DatabaseName, d.DatabaseName, 'schema', cast(null as varchar(1)),
       cast(null as varchar(1)), 0
from DBC.DatabasesV d
where d.DatabaseName in (:schemas) and d.DatabaseName in (select DatabaseName from DBC.TablesV)

-- [objects]
-- TablesV lists a function by its specific name, and callers use the other one.
select t.DatabaseName || '"' || t.TableName, t.DatabaseName, coalesce(f.FunctionName, t.TableName),
       cast(case when t.TableKind in ('T', 'O', 'Q') then 'table'
                 when t.TableKind = 'V' then 'view'
                 when t.TableKind = 'M' then 'macro'
                 when t.TableKind in ('P', 'E') then 'procedure'
                 when t.TableKind = 'G' then 'trigger'
                 when t.TableKind = 'I' then 'joinIndex'
                 when t.TableKind = 'N' then 'index'
                 else 'function' end as varchar(20)),
       f.SpecificName, cast(null as varchar(1)),
       case when t.TableKind in ('T', 'O', 'Q') then 0 else 1 end
from DBC.TablesV t
left join DBC.FunctionsV f on f.DatabaseName = t.DatabaseName and f.SpecificName = t.TableName
where t.DatabaseName in (:schemas)
  and t.TableKind in ('T', 'O', 'Q', 'V', 'M', 'P', 'E', 'G', 'I', 'N', 'A', 'B', 'F', 'R', 'S', 'L')

-- [dependencies]
select distinct ChildDB || '"' || ChildTable, 'FOREIGN KEY', cast(null as varchar(1)),
       cast(null as varchar(1)), cast(null as varchar(1)), ParentDB, ParentTable
from DBC.All_RI_ChildrenV
where ChildDB in (:schemas)

-- [sizes]
-- TableSizeV has a row for each AMP. The rows are known only where statistics were collected.
select z.DatabaseName || '"' || z.TableName, s.most_rows, z.all_bytes
from (select DatabaseName, TableName, sum(CurrentPerm) as all_bytes from DBC.TableSizeV
      where DatabaseName in (:schemas) group by DatabaseName, TableName) z
join DBC.TablesV t on t.DatabaseName = z.DatabaseName and t.TableName = z.TableName
left join (select DatabaseName, TableName, max(RowCount) as most_rows from DBC.TableStatsV
           where DatabaseName in (:schemas) group by DatabaseName, TableName) s
       on s.DatabaseName = z.DatabaseName and s.TableName = z.TableName
where t.TableKind in ('T', 'O', 'Q', 'I')

-- [definitions]
-- A table's RequestText is its last DDL, which may be an ALTER, and a procedure's source isn't there.
select DatabaseName || '"' || TableName, RequestText
from DBC.TablesV
where DatabaseName in (:schemas) and TableKind not in ('T', 'O', 'Q', 'P') and coalesce(RequestTxtOverFlow, ' ') <> 'R'

-- [definitions]
-- A text of more than 12,500 characters is kept whole, in pieces.
select x.DatabaseName || '"' || x.TableName, x.RequestText
from DBC.TableTextV x join DBC.TablesV t on t.DatabaseName = x.DatabaseName and t.TableName = x.TableName
where x.DatabaseName in (:schemas) and t.TableKind not in ('T', 'O', 'Q', 'P') and t.RequestTxtOverFlow = 'R'
order by x.DatabaseName, x.TableName, x.LineNo

-- [procedure]
show procedure :name
