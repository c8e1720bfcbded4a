package io.waveplan.execution.runners;

import io.waveplan.database.target.Journal;
import io.waveplan.database.target.Receipt;
import io.waveplan.execution.store.DeploymentRepository;

/** A journal in the service's own database. */
record StoredJournal(
        RunnerServices services, DeploymentRepository.TargetObjectKey object, String step, Runnable requireLease)
        implements Journal {
    @Override
    public String key() {
        return String.join("/", "waveplan", object.projectId(), step, object.objectId());
    }

    @Override
    public Receipt read() {
        return services.deployments().receipt(object, step);
    }

    /** A receipt comes before each change of the target, so this is where a worker that has lost its lease ends. */
    @Override
    public void write(Receipt receipt) {
        requireLease.run();
        services.deployments().putReceipt(object, step, receipt);
    }

    @Override
    public void log(String line) {
        services.logs().add(object.projectId(), object.objectId(), step, line);
    }
}
