package io.waveplan.waves;

import static io.waveplan.testing.Shop.planned;
import static io.waveplan.testing.Shop.shop;
import static io.waveplan.testing.TestEstate.estate;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.paging.PageRequest;
import io.waveplan.report.sections.PlanSections;
import io.waveplan.report.view.Finding;
import io.waveplan.report.view.ObjectSearch;
import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.Plans;
import io.waveplan.testing.ServiceTest;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ObjectSearchTest extends ServiceTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name=ORDER                        | order load
            name=%5Bsales%5D.%5BInvoice%5D    | invoice
            name=umsa%CC%88tze                | turnover
            name=sales.*                      | customer order invoice
            name=ord?r                        | order
            name=*number                      | number
            name=load*                        | load
            name=d*                           | ''
            name=close&name=invoice           | close invoice
            name=FxRate                       | ''
            wave=2,3                          | turnover close
            type=View&type=etl                | turnover load
            type=materialized+view            | ''
            finding=cycle                     | customer order
            finding=missing                   | turnover close
            finding=needsAttention            | close
            finding=pulledforward,cycle       | number customer order
            finding=largeTable                | ''
            finding=missing&type=view&wave=2  | turnover
            """)
    void filtersFind(String query, String ids) {
        JsonNode page = api.get(planned(api, shop()) + "/objects?" + query).json();

        assertThat(page.get("items").findValuesAsString("id")).containsExactlyInAnyOrder(StringUtils.split(ids));
        assertThat(page.get("total").asInt()).isEqualTo(page.get("items").size());
        assertThat(page.get("next").isNull()).isTrue();
    }

    @Test
    void aTableThatNeedsAPipelineIsLarge() {
        JsonNode plan = shop().plan();
        ((ObjectNode) Plans.object(plan, "invoice")).put("transfer", "pipeline");
        PlanSections stored = PlanSections.stored(() -> new ByteArrayInputStream(Plans.JSON.writeValueAsBytes(plan)));

        assertThat(new ObjectSearch(List.of(), Set.of(), Set.of(), Set.of(Finding.LARGE_TABLE))
                        .in(stored, PageRequest.first(10))
                        .items())
                .extracting(found -> found.object().id())
                .containsExactly("invoice");
    }

    @Test
    void anItemIsThePlansObjectWithItsPlaceAndFindings() {
        String plan = planned(api, shop());
        ObjectNode expected = ((ObjectNode) Plans.object(api.get(plan).json(), "close")).setAll((ObjectNode)
                Plans.json("{'order': 6, 'sccId': null, 'findings': ['missing', 'needsAttention']}"));

        assertThat(api.get(plan + "/objects?name=close").json().at("/items/0")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"limit=30,180,6", "limit=7&name=a%26b%2B%C3%A4,90,13", "type=view&limit=90,90,1", "name=,180,4"})
    void followingNextGivesEveryMatchOnceInOrder(String query, int total, int pages) {
        String next = planned(api, estate().many(90, "table", "a&b+ä").many(90, "view", "v")) + "/objects?" + query;
        List<Integer> orders = new ArrayList<>();
        int pagesRead = 0;
        while (next != null) {
            JsonNode page = api.get(next).json();
            assertThat(page.get("total").asInt()).isEqualTo(total);
            page.get("items").forEach(item -> orders.add(item.get("order").asInt()));
            next = page.get("next").stringValue(null);
            pagesRead++;
        }

        assertThat(orders).hasSize(total).isSorted().doesNotHaveDuplicates();
        assertThat(pagesRead).isEqualTo(pages);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nmae=x          | nmae    | which takes name, wave, type, finding, limit, after
            wave=first      | wave    | be 'first'
            wave=0          | wave    | be '0'
            wave=           | wave    | be ''
            wave=5          | wave    | last wave is 4
            type=tabel      | type    | The plan has ETL, FUNCTION, PROCEDURE, TABLE, VIEW
            finding=big     | finding | cycle, missing, largeTable, needsAttention, pulledForward
            limit=1001      | limit   | from 1 to 1000
            limit=1&limit=2 | limit   | Give it once
            after=-1        | after   | be '-1'
            """)
    void aBadParameterIsNamed(String query, String field, String detail) {
        Answer answer = api.get(planned(api, shop()) + "/objects?" + query);

        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.text("field")).isEqualTo(field);
        assertThat(answer.text("detail")).contains(detail);
    }

    @Test
    void openApiHasTheParametersAndTheFieldsOfAnItem() {
        JsonNode docs = api.get("/v3/api-docs").json();
        JsonNode item = api.get(planned(api, shop()) + "/objects?finding=pulledForward")
                .json()
                .at("/items/0");

        assertThat(docs.get("paths")
                        .get("/waves/{id}/objects")
                        .at("/get/parameters")
                        .findValuesAsString("name"))
                .containsExactlyInAnyOrder("id", "name", "wave", "type", "finding", "limit", "after");
        assertThat(docs.at("/components/schemas/FoundObject/properties").propertyNames())
                .containsAll(item.propertyNames());
    }
}
