-- Every change of a project takes its row first, and counts its version up by one.
create table projects (
    id         text primary key,
    code       text    not null unique,
    workspace  text    not null,
    version    bigint  not null,
    format     integer not null, -- the version of the JSON in this row, and in those that belong to it
    charter    text    not null, -- JSON
    overview   text    not null, -- JSON: the figures that the list shows, so that it opens no catalog
    completed  boolean not null,
    catalog_id text,
    created_at bigint  not null, -- milliseconds since 1970
    updated_at bigint  not null
);

create index projects_by_workspace on projects (workspace, code);

-- A project's catalog, and any that is still being loaded to replace it.
create table project_catalogs (
    id         text primary key,
    project_id text not null references projects (id) on delete cascade
);

create index project_catalogs_by_project on project_catalogs (project_id);

create table project_chunks (
    catalog_id text    not null references project_catalogs (id) on delete cascade,
    name       text    not null,
    number     integer not null,
    content    bytea   not null,
    primary key (catalog_id, name, number)
);

-- Waves and objects carry the version that last changed them, so a replica reads only what it has missed.
create table project_waves (
    project_id text    not null references projects (id) on delete cascade,
    number     integer not null,
    version    bigint  not null,
    wave       text    not null, -- JSON
    primary key (project_id, number)
);

-- A unit that has no row is in no wave, and has no progress.
create table project_objects (
    catalog_id text    not null references project_catalogs (id) on delete cascade,
    unit       integer not null, -- its number in the catalog's estate
    version    bigint  not null,
    wave       integer not null, -- 0 for none
    by_hand    boolean not null,
    progress   text,             -- JSON
    primary key (catalog_id, unit)
);

create index project_objects_by_version on project_objects (catalog_id, version);

create table project_history (
    project_id text    not null references projects (id) on delete cascade,
    version    bigint  not null,
    made_at    bigint  not null,
    actor      text    not null,
    action     text    not null,
    summary    text    not null,
    wave       integer not null,
    objects    text    not null, -- JSON: a list of ids
    primary key (project_id, version)
);
