package io.waveplan.report.sections;

/** Example values for the OpenAPI document. */
public final class OpenApiExamples {
    public static final String RUN_ID = "01a2d3f0-6c1e-7a52-9b07-5e41c8d2f6aa";

    public static final String UNIT_ID = "3f6c1b9e-52d4-4a07-8c1d-7be09a44f210";
    static final String OTHER_UNIT_ID = "b81d0c57-9e3a-4f62-a5c8-21d7f0e6493b";
    static final String NAME = "Retail.sales.Customer";

    private OpenApiExamples() {}
}
