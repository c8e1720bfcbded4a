-- These name other runs, which may be deleted while this one is kept.
alter table runs add column based_on text;
alter table runs add column estate_of text;

-- Whether a plan made elsewhere was sent, to be checked.
alter table runs add column checks boolean not null default false;
