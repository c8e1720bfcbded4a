-- SourceQuery.java says what this returns. last_number is the first that no cache holds.
select last_number, 0 from all_sequences where sequence_owner = :schema and sequence_name = :object
