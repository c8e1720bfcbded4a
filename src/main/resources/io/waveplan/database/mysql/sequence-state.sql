-- SourceQuery.java says what this returns. Only MariaDB has sequences.
select next_not_cached_value, 0 from :name
