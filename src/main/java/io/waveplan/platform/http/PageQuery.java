package io.waveplan.platform.http;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.Parameter;
import io.waveplan.paging.PageRequest;
import io.waveplan.platform.http.StrictQuery.Expected;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;

/** The parameters of a list that is paged by a cursor. */
@StrictQuery
public record PageQuery(
        @Parameter(
                description = "The most items on a page, up to " + PageRequest.MAX_LIMIT + "; by default "
                        + PageQuery.DEFAULT_LIMIT + ".")
        @Expected(PageQuery.LIMITS)
        @Min(1)
        @Max(PageRequest.MAX_LIMIT)
        @Nullable
        Integer limit,

        @Parameter(description = "Where the page before ended. `next` holds it.") @Nullable
        String after) {

    public static final int DEFAULT_LIMIT = 100;

    /** What a {@code limit} takes. */
    public static final String LIMITS = "a number from 1 to " + PageRequest.MAX_LIMIT;

    public PageRequest toRequest() {
        return pageRequest(requireNonNullElse(limit, DEFAULT_LIMIT), "after", after);
    }

    /** A page whose next one is at the current request's address, with another value for the cursor's parameter. */
    public static PageRequest pageRequest(int limit, String cursorName, @Nullable Object cursor) {
        HttpServletRequest request =
                ((ServletRequestAttributes) RequestContextHolder.currentRequestAttributes()).getRequest();
        QueryString query = new QueryString(request);
        String path = request.getRequestURI();
        return new PageRequest(
                limit, Objects.toString(cursor, null), next -> path + "?" + query.with(cursorName, next));
    }
}
