alter table runs add column connection_name text;
alter table runs add column catalog_scope text; -- JSON, as a request gives it
