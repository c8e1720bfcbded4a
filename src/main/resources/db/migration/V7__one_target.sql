-- A project now holds its target and its deferred statements. The service takes those of earlier runs in as it starts.
create table projects_to_upgrade (
    project_id text primary key references projects (id) on delete cascade
);

insert into projects_to_upgrade (project_id)
select project_id from run_deployments union select project_id from run_receipts;
