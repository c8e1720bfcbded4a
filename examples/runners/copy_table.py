"""Copies one table's rows over JDBC, into a table that exists.

    spark-submit --driver-class-path DRIVER.jar --jars DRIVER.jar copy_table.py SOURCE_TABLE TARGET_TABLE

Each name is quoted for its own database. The logins come from SOURCE_URL, SOURCE_USERNAME and SOURCE_PASSWORD, and the
same three for TARGET, so on a cluster use client mode.

It only inserts, and keeps no record. A row on the target counts as its own if the source has the same row, and any
other row stops it. A second run therefore adds just what is missing. The source must not change meanwhile.
"""

import fcntl
import hashlib
import os
import sys
import tempfile

from pyspark.sql import SparkSession
from pyspark.sql.types import BinaryType, BooleanType, IntegralType

# All else travels as text. Spark's own types would round a number at 18 places, and move a time that its zone skips.
EXACT_TYPES = (BinaryType, BooleanType, IntegralType)


class Refusal(Exception):
    pass


def quoted(column):
    return "`" + column.replace("`", "``") + "`"


class Table:
    def __init__(self, spark, side, name):
        self.spark = spark
        self.name = name
        self.options = {"url": os.environ[side + "_URL"], "fetchsize": "10000", "batchsize": "10000"}
        for option, variable in ("user", "_USERNAME"), ("password", "_PASSWORD"):
            if os.environ.get(side + variable):
                self.options[option] = os.environ[side + variable]
        if self.options["url"].startswith("jdbc:postgresql:"):
            # Lets the server read a text as the column's type.
            self.options.update(stringtype="unspecified", reWriteBatchedInserts="true")

    def read(self, **options):
        return self.spark.read.format("jdbc").options(**self.options, **options).load()

    def select(self, expressions):
        return self.read(query=f"SELECT {expressions} FROM {self.name}").first()

    def count(self):
        return int(self.select("COUNT(*) AS row_count")[0])

    def rows(self):
        fields = self.read(dbtable=self.name).schema.fields
        as_text = [quoted(field.name) + " STRING" for field in fields if not isinstance(field.dataType, EXACT_TYPES)]
        return self.read(dbtable=self.name, customSchema=", ".join(as_text), **self.slices(fields))

    def slices(self, fields):
        """One slice for each core, by ranges of the first whole-number column, which is most often the key."""
        count = self.spark.sparkContext.defaultParallelism
        key = next((field.name for field in fields if isinstance(field.dataType, IntegralType)), None)
        if count == 1 or key is None:
            return {}
        column = '"' + key.replace('"', '""') + '"'
        low, high = self.select(f"MIN({column}) AS low_key, MAX({column}) AS high_key")
        if low is None:
            return {}
        return {"partitionColumn": key, "lowerBound": low, "upperBound": high, "numPartitions": count}

    def append(self, rows):
        rows.write.format("jdbc").options(**self.options, dbtable=self.name).mode("append").save()


def copy(source, target):
    missing = source.rows()
    # This also fails on a table that isn't there, which Spark would otherwise create with types of its own.
    if target.count() > 0:
        present = target.rows().select(*map(quoted, missing.columns))
        foreign = present.exceptAll(missing).count()
        if foreign > 0:
            raise Refusal(f"{target.name} holds {foreign} rows that the source doesn't. Nothing was written.")
        # Fixed now, as a repeated task would otherwise see the rows that other tasks have added since.
        missing = missing.exceptAll(present).localCheckpoint()
    target.append(missing)
    expected, actual = source.count(), target.count()
    if actual != expected:
        raise Refusal(f"{target.name} has {actual} rows, but the source has {expected}.")
    return f"{target.name} has all {actual} rows."


def main(source_name, target_name):
    # A job outlives a service that is killed, and the restarted service starts it again.
    key = hashlib.sha256((os.environ["TARGET_URL"].split("?")[0] + target_name).encode()).hexdigest()
    with open(os.path.join(tempfile.gettempdir(), f"waveplan-copy-{key}.lock"), "a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        spark = (
            SparkSession.builder.appName("Copy " + source_name)
            .config("spark.ui.enabled", "false")
            # A second attempt at a task that is only slow would insert its rows twice.
            .config("spark.speculation", "false")
            .getOrCreate()
        )
        spark.sparkContext.setLogLevel("ERROR")
        try:
            print(copy(Table(spark, "SOURCE", source_name), Table(spark, "TARGET", target_name)))
        except Refusal as refusal:
            sys.exit(str(refusal))
        finally:
            spark.stop()


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
