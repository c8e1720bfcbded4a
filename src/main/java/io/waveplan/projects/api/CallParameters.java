package io.waveplan.projects.api;

import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.media.BooleanSchema;
import io.swagger.v3.oas.models.media.IntegerSchema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.HeaderParameter;
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.oas.models.parameters.PathParameter;
import io.swagger.v3.oas.models.parameters.QueryParameter;
import io.waveplan.paging.PageRequest;
import io.waveplan.projects.ProjectCall;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.springdoc.core.customizers.GlobalOperationCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;

/** Tells OpenAPI of the parameters that {@link ProjectResponses} reads. */
@Component
final class CallParameters implements GlobalOperationCustomizer {
    static {
        SpringDocUtils.getConfig().addRequestWrapperToIgnore(ProjectCall.class, PageRequest.class);
    }

    @Override
    public Operation customize(Operation operation, HandlerMethod handler) {
        Method method = handler.getMethod();
        List<Parameter> added = new ArrayList<>();
        if (ProjectResponses.takes(method, ProjectCall.class)) {
            added.add(
                    new HeaderParameter()
                            .name(ProjectCall.USER_HEADER)
                            .schema(new StringSchema())
                            .description(
                                    "Who you are, where people share a key or there is none. Claims and the history carry it."));
            if (ProjectResponses.isEdit(method)) {
                added.add(new HeaderParameter()
                        .name(HttpHeaders.IF_MATCH)
                        .schema(new StringSchema())
                        .description("An ETag of the project. If it has changed since, the answer is 412."));
                added.add(new QueryParameter()
                        .name(ProjectResponses.DRY_RUN)
                        .schema(new BooleanSchema())
                        .description("Answers as if, and changes nothing."));
            }
            if (!method.isAnnotationPresent(NoProject.class)) {
                added.add(
                        0,
                        new PathParameter()
                                .name("code")
                                .schema(new StringSchema())
                                .example("RETAIL")
                                .description("The project's code."));
            }
        }
        if (ProjectResponses.takes(method, PageRequest.class)) {
            added.add(new QueryParameter()
                    .name(ProjectResponses.LIMIT)
                    .schema(new IntegerSchema())
                    .description("The most items on a page, up to %d; by default %d."
                            .formatted(PageRequest.MAX_LIMIT, 100)));
            added.add(new QueryParameter()
                    .name(ProjectResponses.AFTER)
                    .schema(new StringSchema())
                    .description("Where the page before ended. `next` holds it."));
        }
        // Two methods that differ in the body that they take are one operation.
        added.stream()
                .filter(fresh -> operation.getParameters() == null
                        || operation.getParameters().stream()
                                .noneMatch(known -> fresh.getName().equals(known.getName())))
                .forEach(operation::addParametersItem);
        return operation;
    }
}
