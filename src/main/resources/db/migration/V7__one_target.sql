-- A project now holds its target and its deferred statements. The service takes those of earlier runs in as it starts.
create table projects_to_upgrade (
    project_id text primary key references projects (id) on delete cascade
);

insert into projects_to_upgrade (project_id)
select project_id from run_deployments union select project_id from run_receipts;

-- SQL is kept by the vendor that it was made for.
create table translations_by_target (
    project_id    text    not null references projects (id) on delete cascade,
    target        text    not null,
    object_id     text    not null,
    statements    text    not null,
    origin        text    not null,
    author        text    not null,
    made_at       bigint  not null,
    source_digest text    not null,
    heals         integer not null,
    primary key (project_id, target, object_id)
);

-- That vendor is the one that the project's next change of target left, or else its present one.
with vendors (id) as (values ('snowflake'), ('bigquery'), ('cloudera'), ('postgresql'))
insert into translations_by_target
select t.project_id,
       coalesce(
           (select v.id from project_history h, vendors v
            where h.project_id = t.project_id and h.action = 'editProject' and h.made_at >= t.made_at
              and h.summary like '%target from ''' || v.id || ''' to %'
            order by h.version limit 1),
           (select v.id from projects p, vendors v
            where p.id = t.project_id and p.charter like '%"target":"' || v.id || '"%'),
           'generic'),
       t.object_id, t.statements, t.origin, t.author, t.made_at, t.source_digest, t.heals
from translations t;

drop table translations;
alter table translations_by_target rename to translations;
