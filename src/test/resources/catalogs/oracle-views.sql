-- Stand-ins for Oracle's dictionary views, with the columns that the queries use.
create view dual as select 'X' as dummy;
create function sys_context(text, text) returns text return 'ORCL';
create table dba_users (username text, oracle_maintained text default 'N');
create table dba_objects (
    owner text, object_name text, object_type text, subobject_name text,
    oracle_maintained text default 'N', generated text default 'N', secondary text default 'N');
create table dba_dependencies (
    owner text, name text, type text,
    referenced_owner text, referenced_name text, referenced_type text, referenced_link_name text);
create table dba_constraints (
    owner text, constraint_name text, constraint_type text, table_name text,
    index_name text, r_owner text, r_constraint_name text);
create table dba_indexes (owner text, index_name text, table_owner text, table_name text);
create table dba_synonyms (owner text, synonym_name text, table_owner text, table_name text, db_link text);
create table dba_tables (owner text, table_name text, num_rows numeric);
create table dba_segments (owner text, segment_name text, segment_type text, bytes numeric);
create table dba_lobs (owner text, table_name text, segment_name text);
create table dba_source (owner text, name text, type text, line int, text text);
create table dba_views (owner text, view_name text, text text);
create table dba_tab_columns (owner text, table_name text, column_id int, column_name text);
create table dba_mviews (owner text, mview_name text, query text);
