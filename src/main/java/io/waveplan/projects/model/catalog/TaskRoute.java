package io.waveplan.projects.model.catalog;

import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import java.util.List;

/** The tasks that a kind of object goes through, in order. */
public enum TaskRoute {
    ETL(Task.CONVERT, Task.ETL_STABILIZATION, Task.DEPLOY, Task.ETL_SEED, Task.ETL_VALIDATE),
    TABLE(Task.CONVERT, Task.DEPLOY, Task.MIGRATE_DATA, Task.VALIDATE_DATA),
    OTHER(Task.CONVERT, Task.DEPLOY, Task.VERIFY);

    private static final ObjectType ETL_UNIT = ObjectType.of("etl");

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<Task> tasks;

    TaskRoute(Task... tasks) {
        this.tasks = List.of(tasks);
    }

    public static TaskRoute of(Unit unit) {
        return unit.type().equals(ETL_UNIT) ? ETL : unit.type().isTable() ? TABLE : OTHER;
    }

    /** The one that checks the result. */
    public Task lastTask() {
        return tasks.get(tasks.size() - 1);
    }

    public List<Task> tasks() {
        return tasks;
    }
}
