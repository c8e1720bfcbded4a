-- Stand-ins for Teradata's dictionary views, with the columns that the queries use.
create schema DBC;
create table DBC.DatabasesV (DatabaseName text);
create table DBC.TablesV (
    DatabaseName text, TableName text, TableKind char(1), RequestText text, RequestTxtOverFlow char(1),
    LastAlterTimeStamp timestamp default now());
create table DBC.FunctionsV (DatabaseName text, FunctionName text, SpecificName text);
create table DBC.TableTextV (DatabaseName text, TableName text, LineNo int, RequestText text);
create table DBC.All_RI_ChildrenV (ChildDB text, ChildTable text, ParentDB text, ParentTable text);
create table DBC.TableSizeV (DatabaseName text, TableName text, CurrentPerm float8);
create table DBC.TableStatsV (DatabaseName text, TableName text, RowCount float8);
-- What SHOW PROCEDURE answers.
create table DBC.Shown (name text, piece int, text text);
