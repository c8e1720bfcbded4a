package io.waveplan.platform.access;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApiKeysTest {
    private static final String KEY = "0123456789abcdef";

    @ParameterizedTest
    @CsvSource({"tiny, , under 16", "${PORTAL_KEY_NOT_SET}, , unset", ", , needs either", ", abc123, needs either"})
    void aWeakOrMissingKeyStopsTheStartWithoutBeingShown(String key, String sha256, String message) {
        assertThatThrownBy(() -> new ApiKeys(Map.of("portal", key(key, sha256))))
                .hasMessageContainingAll("waveplan.access.keys.portal", message)
                .hasMessageNotContaining(String.valueOf(key));
    }

    @Test
    void twoNamesCannotShareAKey() {
        assertThatThrownBy(() -> new ApiKeys(Map.of("a", key(KEY, null), "b", key(null, DigestUtils.sha256Hex(KEY)))))
                .hasMessageContaining("the same key");
    }

    private static AccessSettings.ApiKeySettings key(String key, String sha256) {
        return new AccessSettings.ApiKeySettings(key, sha256, Role.VIEWER, Set.of());
    }
}
