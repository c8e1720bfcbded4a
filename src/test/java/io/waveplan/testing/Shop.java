package io.waveplan.testing;

import static io.waveplan.testing.TestEstate.estate;

/** A small estate with each finding that a registry can give. No id is its unit's name. */
public final class Shop {

    private Shop() {}

    public static TestEstate shop() {
        return estate().table("Shop.sales.Customer")
                .with("{'id': 'customer'}")
                .needsBy("FOREIGN KEY", "order")
                .table("Shop.sales.Order")
                .with("{'id': 'order'}")
                .needsBy("FOREIGN KEY", "customer")
                .table("Shop.sales.Invoice")
                .with("{'id': 'invoice'}")
                .needs("number", "order")
                .function("Shop.util.NextNumber(int)")
                .with("{'id': 'number'}")
                .view("Shop.report.Umsätze")
                .with("{'id': 'turnover'}")
                .needs("invoice", "rate")
                .procedure("Shop.report.Close")
                .with("{'id': 'close', 'issues': [{'code': 'SSC-EWI-0001'}]}")
                .needs("turnover", "rate", "audit")
                .etl("load", "ssis/LoadOrders.dtsx")
                .needs("order", "close", "turnover")
                .view("Shop.report.Retired")
                .with("{'id': 'retired', 'inScope': false}")
                .needs("rate")
                .table("Legacy.dbo.FxRate")
                .with("{'id': 'rate', 'isMissing': true}")
                .table("Legacy.dbo.Audit")
                .with("{'id': 'audit', 'isMissing': true}");
    }

    public static Api.Form form() {
        return shop().form();
    }

    /** Plans an estate, and returns the address of the plan. */
    public static String planned(Api api, TestEstate estate) {
        return api.sendAndWait(api.post(estate.form())).header("Location");
    }
}
