package io.waveplan.console.plans;

import io.waveplan.platform.http.QueryString;

/** Gives the addresses of the other pages of a list, with the rest of the query as it is. */
record Pager(QueryString query) {

    public String to(String parameter, int page) {
        return "?" + query.with(parameter, page);
    }
}
