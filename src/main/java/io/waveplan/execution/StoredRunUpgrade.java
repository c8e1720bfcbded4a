package io.waveplan.execution;

import io.waveplan.execution.store.DeploymentRepository;
import io.waveplan.execution.store.WaveRunRepository;
import io.waveplan.projects.model.Actor;
import io.waveplan.projects.model.lifecycle.DeferredWork;
import io.waveplan.projects.model.setup.ProjectTarget;
import io.waveplan.projects.store.ProjectSnapshot;
import io.waveplan.projects.store.ProjectStore;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.stereotype.Component;

/** Tells projects what the runs of an earlier version kept to themselves: their targets, and the statements that they left. */
@Component
final class StoredRunUpgrade implements SmartInitializingSingleton {
    private static final Logger LOG = LoggerFactory.getLogger(StoredRunUpgrade.class);

    private final ProjectStore store;
    private final WaveRunRepository runs;
    private final DeploymentRepository deployments;
    private final Clock clock;

    StoredRunUpgrade(ProjectStore store, WaveRunRepository runs, DeploymentRepository deployments, Clock clock) {
        this.store = store;
        this.runs = runs;
        this.deployments = deployments;
        this.clock = clock;
    }

    @Override
    public void afterSingletonsInstantiated() {
        for (String projectId : runs.projectsToUpgrade()) {
            try {
                store.findById(projectId).map(store::open).ifPresent(this::upgrade);
            } catch (RuntimeException e) {
                LOG.warn("The project {} couldn't be upgraded, which is tried again before its next run", projectId, e);
            }
        }
    }

    /** Whether it had to be upgraded, so that the snapshot is out of date. */
    boolean upgradeIfDue(ProjectSnapshot snapshot) {
        boolean due = runs.projectsToUpgrade().contains(snapshot.header().id());
        if (due) {
            upgrade(snapshot);
        }
        return due;
    }

    /** Neither change does anything a second time, so replicas may start together. */
    private void upgrade(ProjectSnapshot snapshot) {
        String id = snapshot.header().id();
        Actor actor = new Actor("the upgrade", false, clock.instant().truncatedTo(ChronoUnit.MILLIS));
        List<String> used = deployments.targetsIn(id).values().stream()
                .flatMap(Set::stream)
                .distinct()
                .sorted()
                .toList();
        store.change(snapshot, actor, false, now -> ProjectTarget.inferFrom(now.project(), used));
        store.change(snapshot, actor, false, now -> DeferredWork.found(now.project(), deployments.deferredIn(id)));
        runs.markUpgraded(id);
    }
}
