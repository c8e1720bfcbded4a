-- Every wave that a change touched, each between commas. Older lines have only the one that they are about.
alter table project_history add column waves text not null default '';
