-- Stand-ins for SQL Server's catalog views, with the columns that the queries use.
create schema sys;
create table sys.databases (name text);
create table sys.schemas (schema_id int, name text);
insert into sys.schemas values (1, 'dbo'), (2, 'guest'), (3, 'INFORMATION_SCHEMA'), (4, 'sys'), (16384, 'db_owner');
create table sys.objects (
    object_id int, schema_id int, name text, type char(2), parent_object_id int default 0,
    is_ms_shipped int default 0, type_desc text, modify_date timestamp default now());
create table sys.types (user_type_id int, schema_id int, name text, is_table_type int, is_user_defined int default 1);
create table sys.table_types (user_type_id int, schema_id int, type_table_object_id int);
create table sys.indexes (
    object_id int, index_id int, name text,
    is_primary_key int default 0, is_unique_constraint int default 0, is_hypothetical int default 0);
create table sys.sql_expression_dependencies (
    referencing_id int, referenced_id int, referenced_schema_name text, referenced_entity_name text,
    referenced_database_name text, referenced_server_name text, referencing_class int default 1,
    referenced_class int default 1, is_caller_dependent int default 0, is_ambiguous int default 0);
create table sys.foreign_keys (parent_object_id int, referenced_object_id int, key_index_id int);
create table sys.columns (object_id int, user_type_id int, system_type_id int);
create table sys.parameters (like sys.columns);
create table sys.synonyms (object_id int, schema_id int, base_object_name text);
create table sys.partitions (object_id int, index_id int, partition_id bigint, hobt_id bigint, rows bigint);
create table sys.allocation_units (container_id bigint, type int, used_pages bigint);
create table sys.sql_modules (object_id int, definition text);
create table sys.triggers (name text, parent_class int, is_ms_shipped int default 0);
create table sys.rights (view_definition int);
insert into sys.rights values (1);

create function db_name() returns text return current_database()::text;
create function has_dbaccess(text) returns int return 1;
create function quotename(text) returns text return '[' || $1 || ']';
create function has_perms_by_name(text, text, text) returns int return (select view_definition from sys.rights);
create function parsename(text, int) returns text return nullif(btrim(split_part($1, '.', -$2), '[]'), '');
