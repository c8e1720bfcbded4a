package io.waveplan.console.plans;

import io.waveplan.platform.http.Query;
import jakarta.servlet.http.HttpServletRequest;

/** Gives the addresses of the other pages of a list, with the rest of the query as it is. */
record Pager(Query query) {

    static Pager of(HttpServletRequest request) {
        return new Pager(new Query(request, request.getParameterMap().keySet().toArray(String[]::new)));
    }

    public String to(String parameter, int page) {
        return "?" + query.with(parameter, page);
    }
}
