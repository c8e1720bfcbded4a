package io.waveplan.projects;

import io.waveplan.estate.Estate;
import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.projects.model.GenerationOptions;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.generation.DraftGeneration;
import io.waveplan.projects.model.generation.GenerationSteering;
import io.waveplan.projects.model.generation.PlannerProposal;
import io.waveplan.projects.store.StaleProjectException;
import io.waveplan.projects.view.GenerationReport;
import io.waveplan.waves.LimitSettings;
import io.waveplan.waves.MemoryCosts;
import io.waveplan.waves.PlanSettings;
import org.springframework.stereotype.Service;

/** Generates a project's drafts. The planner runs before the project is locked, so work goes on meanwhile. */
@Service
public class GenerationService {
    private final ProjectTransactions transactions;
    private final MemoryBudget memory;
    private final PlanSettings settings;
    private final LimitSettings limits;

    GenerationService(
            ProjectTransactions transactions, MemoryBudget memory, PlanSettings settings, LimitSettings limits) {
        this.transactions = transactions;
        this.memory = memory;
        this.settings = settings;
        this.limits = limits;
    }

    public WithETag<GenerationReport> generate(ProjectCall call, GenerateRequest request) {
        PlanOptions defaults = GenerationOptions.DEFAULT.options().with(settings.largeTables());
        limits.check(request.options().over(defaults));
        boolean confirmed = Boolean.TRUE.equals(request.confirm());
        return transactions.prepareAndEdit(
                call,
                seen -> {
                    DraftGeneration.requireAllowed(seen.project(), confirmed);
                    PlannerProposal proposal = propose(seen.project(), request.options(), defaults);
                    return (project, actor) -> {
                        if (!proposal.fits(project)) {
                            throw new StaleProjectException();
                        }
                        return DraftGeneration.apply(project, proposal, confirmed);
                    };
                },
                (after, result) -> GenerationReport.of(after.project(), result));
    }

    @SuppressWarnings("try") // The claim only has to be held.
    private PlannerProposal propose(Project project, GivenOptions given, PlanOptions defaults) {
        Estate estate = project.catalog().estate();
        long bytes = MemoryCosts.ofRun(estate.units().size(), estate.edgeCount());
        try (MemoryBudget.MemoryClaim claim =
                memory.await(bytes, project.settings().workspace())) {
            return PlannerProposal.of(project, new GenerationSteering(project, given, defaults));
        }
    }
}
