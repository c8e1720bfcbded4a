-- The latest run of each wave. Its worker holds a lease, so that no two ever work on the wave at once.
create table wave_runs (
    project_id   text    not null references projects (id) on delete cascade,
    wave         integer not null,
    id           text    not null unique,
    mode         text    not null,
    source       text,             -- connections, by name
    target       text,
    workspace    text    not null,
    uses_unbound boolean not null,
    catalog_id   text    not null,
    requested_by text    not null,
    requested_at bigint  not null, -- milliseconds since 1970
    at_account   text,             -- where the target said that it deploys
    at_database  text,
    at_schema    text,
    at_link      text,
    state        text    not null,
    error        text,
    seen         text    not null default '',
    worker       text,
    leased_until bigint  not null default 0,
    updated_at   bigint  not null,
    primary key (project_id, wave)
);

create table run_logs (
    project_id text    not null references projects (id) on delete cascade,
    object_id  text    not null,
    number     integer not null,
    made_at    bigint  not null,
    step       text    not null,
    line       text    not null,
    primary key (project_id, object_id, number)
);

create table translations (
    project_id    text    not null references projects (id) on delete cascade,
    object_id     text    not null,
    statements    text    not null,
    origin        text    not null,
    author        text    not null,
    made_at       bigint  not null,
    source_digest text    not null,
    heals         integer not null,
    primary key (project_id, object_id)
);

-- Written before a target is changed.
create table run_receipts (
    project_id text    not null references projects (id) on delete cascade,
    target     text    not null,
    object_id  text    not null,
    step       text    not null,
    format     integer not null, -- the version of the JSON
    receipt    text    not null, -- JSON
    primary key (project_id, target, object_id, step)
);

create table run_deployments (
    project_id text    not null references projects (id) on delete cascade,
    target     text    not null,
    object_id  text    not null,
    format     integer not null,
    deployment text    not null, -- JSON
    unfinished boolean not null, -- whether it has deferred statements
    error      text,             -- why those failed after the object was finished, and in which wave's run
    error_wave integer not null default 0,
    primary key (project_id, target, object_id)
);

create index run_deployments_unfinished on run_deployments (project_id, target) where unfinished;
