package io.waveplan.released;

import static io.waveplan.testing.TestEstate.estate;

import io.waveplan.testing.Api;
import io.waveplan.testing.TestEstate;
import java.net.http.HttpRequest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * What a release had stored and answered when its data folder was recorded.
 *
 * @param answers the JSON that it gave to a GET of each path
 * @param csvExports the CSV of each run that has a plan, by the run's id
 * @param steeredRun the run that {@link #steeredRequest} made
 * @param queuedRuns the runs that were still in the queue
 * @param cookie that of a browser that was signed in to the console
 */
record ReleasedData(
        Instant recordedAt,
        Map<String, JsonNode> answers,
        Map<String, String> csvExports,
        String steeredRun,
        List<String> queuedRuns,
        String cookie) {

    static final String FILE = "recording.json";

    /** The source of the project SHOP. A partition in its second wave leaves a foreign key deferred by the first. */
    static final String SHOP_SOURCE = """
            create schema shop;
            create table shop.customers (id int primary key, name text not null);
            create table shop.orders (id int, customer int references shop.customers) partition by range (id);
            create table shop.orders_early partition of shop.orders for values from (0) to (100);
            create view shop.totals as select customer, count(*) from shop.orders group by customer;
            insert into shop.customers values (1, 'Åsa'), (2, 'Bo');
            insert into shop.orders values (1, 1), (2, 1), (3, 2)""";

    /** Its target, as the run of the first wave left it. */
    static final String SHOP_TARGET = """
            create schema shop;
            create table shop.customers (id int primary key, name text not null);
            create table shop.orders (id int, customer int) partition by range (id);
            insert into shop.customers values (1, 'Åsa'), (2, 'Bo')""";

    static TestEstate smallEstate() {
        return estate().table("customer")
                .table("order")
                .needs("customer")
                .table("old_order")
                .table("employee")
                .needs("department")
                .table("department")
                .needs("employee")
                .view("sales")
                .needs("order")
                .needs("fx_rate")
                .view("staff")
                .needs("employee")
                .unit("procedure", "close_day")
                .needs("sales");
    }

    /** A request that gives every option. */
    static HttpRequest.Builder steeredRequest(Api api) {
        String options = """
                {"minSize": 2, "maxSize": 4, "ordering": "dependency", "prioritize": ["*staff"],
                 "useCases": [{"name": "Sales", "patterns": ["*sales"]}], "maxBytes": 5000000, "maxEffortHours": 40.5,
                 "pins": [{"object": "close_day", "wave": 3}], "exclude": ["*old_order"],
                 "ignoreEdges": [{"from": "order", "to": "customer"}], "addEdges": [{"from": "sales", "to": "customer"}],
                 "splitCycles": true}""";
        return api.post(smallEstate().form().field("options", options)).header("Idempotency-Key", "steered");
    }
}
