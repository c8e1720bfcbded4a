-- JSON: what a type mapping leaves behind. Null where that wasn't recorded.
alter table translations add column losses text;
