-- The task that an `advance` reported on. Earlier rows have it only as the first word of their summary.
alter table project_history add column task text;

update project_history set task = case
    when summary like 'convert %' then 'convert'
    when summary like 'etlStabilization %' then 'etlStabilization'
    when summary like 'deploy %' then 'deploy'
    when summary like 'etlSeed %' then 'etlSeed'
    when summary like 'etlValidate %' then 'etlValidate'
    when summary like 'migrateData %' then 'migrateData'
    when summary like 'validateData %' then 'validateData'
    when summary like 'verify %' then 'verify'
end where action = 'advance';
