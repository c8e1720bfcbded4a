package io.waveplan.platform.access;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** What a caller may do. Each role includes those before it. */
public enum Role {
    /** Reads runs, plans and metrics. */
    VIEWER,
    /** Also starts and deletes runs. */
    PLANNER,
    /** Also uses what is bound to no workspace. One who is given no workspace has them all. */
    ADMIN;

    static Optional<Role> named(String word) {
        return Arrays.stream(values())
                .filter(role -> role.name().equalsIgnoreCase(word))
                .findFirst();
    }

    List<Role> impliedRoles() {
        return List.of(values()).subList(0, ordinal() + 1);
    }
}
