-- The latest start of each command for each object, so that no second copy is started beside it.
create table command_receipts (
    project_id        text    not null references projects (id) on delete cascade,
    object_id         text    not null,
    command           text    not null,
    token             text    not null,
    machine           text    not null, -- where the ids of its processes mean something
    host              text    not null, -- the same, for people
    processes         text    not null, -- each as id@start; empty until they are known
    ends_with_service boolean not null,
    watched_until     bigint  not null, -- milliseconds since 1970, as are the next two
    times_out_at      bigint  not null,
    ended_at          bigint,
    error             text,
    primary key (project_id, object_id, command)
);

create index wave_runs_unended on wave_runs (updated_at) where state not in ('stopped', 'done') and error is null;
