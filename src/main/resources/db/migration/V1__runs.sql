-- One text for SQLite and PostgreSQL. SQLite takes any name as a type, and keeps a bytea value as it is.

create table runs (
    id           text primary key,
    workspace    text    not null,
    uses_unbound boolean not null, -- whether it may read a root that is bound to no workspace
    status       text    not null check (status in ('receiving', 'queued', 'running', 'succeeded', 'failed')),
    created_at   bigint  not null, -- milliseconds since 1970
    ended_at     bigint,
    input        text    not null,
    project_path text,
    options      text    not null, -- JSON, with a version
    attempt      integer not null default 0,
    lost_tries   integer not null default 0,
    memory       bigint  not null default 0, -- the bytes that it is known to need
    step         text    not null default 'waiting',
    units_read   integer not null default 0,
    objects      integer,
    waves        integer,
    problem      text              -- JSON, as callers get it
);

create index runs_by_status on runs (status);
create index runs_by_workspace on runs (workspace, id);

create table idempotency_keys (
    caller      text not null,
    workspace   text not null,
    name        text not null,
    run_id      text not null unique references runs (id) on delete cascade,
    fingerprint text not null,
    primary key (caller, workspace, name)
);

-- The API keys that the service made itself, and the files that it wrote them to.
create table made_keys (
    name   text primary key,
    sha256 text not null,
    file   text not null
);

create table run_chunks (
    run_id  text    not null references runs (id) on delete cascade,
    name    text    not null,
    number  integer not null,
    content bytea   not null,
    primary key (run_id, name, number)
);

-- The queue. db-scheduler prescribes the names of its columns.
create table scheduled_tasks (
    task_name            text      not null,
    task_instance        text      not null,
    task_data            bytea,
    execution_time       timestamp not null,
    picked               boolean   not null,
    picked_by            text,
    last_success         timestamp,
    last_failure         timestamp,
    consecutive_failures integer,
    last_heartbeat       timestamp,
    version              bigint    not null,
    priority             smallint,
    primary key (task_name, task_instance)
);

create index scheduled_tasks_by_time on scheduled_tasks (execution_time);
