-- How much of a line everyone may read. The rest, and so all of an older line, may quote rows and is for admins.
alter table run_logs add column public_length integer not null default 0;
