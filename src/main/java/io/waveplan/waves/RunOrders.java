package io.waveplan.waves;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import io.waveplan.intake.catalog.CatalogScope;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.access.ProjectRoots;
import io.waveplan.platform.access.WorkspaceScope;
import io.waveplan.platform.access.Workspaces;
import io.waveplan.platform.connections.Connections;
import io.waveplan.report.StartingPoint;
import io.waveplan.waves.source.EstateSource;
import io.waveplan.waves.store.PlanRun;
import io.waveplan.waves.store.StoredUploads;
import org.apache.commons.lang3.StringUtils;
import org.springframework.stereotype.Component;

/** Turns a request into the run that it asks for, if the caller may have it. */
@Component
final class RunOrders {
    private final WaveService waves;
    private final Workspaces workspaces;
    private final ProjectRoots roots;
    private final Connections connections;
    private final PlanSettings settings;
    private final LimitSettings limits;

    RunOrders(
            WaveService waves,
            Workspaces workspaces,
            ProjectRoots roots,
            Connections connections,
            PlanSettings settings,
            LimitSettings limits) {
        this.waves = waves;
        this.workspaces = workspaces;
        this.roots = roots;
        this.connections = connections;
        this.settings = settings;
        this.limits = limits;
    }

    /** What a request asks for, before its path or its connection is looked at. */
    record Order(UploadForm form, WorkspaceScope scope, PlanOptions options) {}

    Order orderOf(Caller caller, UploadForm form) {
        PlanRequest request = form.request();
        PlanRun base = request.basedOn() == null ? null : waves.planned(caller, request.basedOn(), "basedOn");
        PlanRun earlier = request.estateOf() == null ? base : waves.planned(caller, request.estateOf(), "estateOf");
        String workspace = request.workspace() != null || earlier == null
                ? request.workspace()
                : earlier.scope().workspace();
        WorkspaceScope scope = workspaces.scopeOf(caller, workspace);
        PlanOptions options = request.options()
                .over(StartingPoint.defaultOptions(
                        base == null ? null : waves.optionsOf(base),
                        !form.checked().isEmpty()));
        limits.check(options);
        return new Order(form, scope, options);
    }

    PlanRun runFor(Order order) {
        PlanRequest request = order.form.request();
        PlanRun.PlanSpecification basis = new PlanRun.PlanSpecification(
                order.options.with(settings.largeTables()),
                request.basedOn(),
                !order.form.checked().isEmpty());
        String connection = request.connection();
        String path = request.projectPath();
        if (!order.form.files().isEmpty()) {
            return PlanRun.queued(
                    order.scope, StoredUploads.describe(order.form.files()), new EstateSource.Upload(), basis);
        }
        if (connection != null) {
            CatalogScope wanted = request.scopeOrDefault();
            connections.require(connection, order.scope, "connection");
            wanted.check();
            return PlanRun.queued(
                    order.scope,
                    wanted.describe(connection),
                    new EstateSource.LiveConnection(connection, wanted),
                    basis);
        }
        if (StringUtils.isNotBlank(path)) {
            return PlanRun.queued(
                    order.scope, path, new EstateSource.ServerPath(roots.resolve(path, order.scope)), basis);
        }
        String earlier = requireNonNullElseGet(request.estateOf(), () -> requireNonNull(request.basedOn()));
        return PlanRun.queued(
                order.scope, waves.planned(earlier, "estateOf").input(), new EstateSource.EarlierRun(earlier), basis);
    }
}
