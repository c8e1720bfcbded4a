create table runs (
    id           text primary key,
    status       text    not null check (status in ('receiving', 'queued', 'running', 'succeeded', 'failed')),
    created_at   bigint  not null, -- milliseconds since 1970
    input        text    not null,
    project_path text,
    options      text    not null, -- JSON, with a version
    attempt      integer not null default 0,
    step         text    not null default 'waiting',
    units_read   integer not null default 0,
    objects      integer,
    waves        integer,
    problem      text              -- JSON, as callers get it
);

create table run_chunks (
    run_id  text    not null references runs (id) on delete cascade,
    name    text    not null,
    number  integer not null,
    content blob    not null,
    primary key (run_id, name, number)
);

-- The queue. db-scheduler prescribes the names of its columns.
create table scheduled_tasks (
    task_name            text      not null,
    task_instance        text      not null,
    task_data            blob,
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
