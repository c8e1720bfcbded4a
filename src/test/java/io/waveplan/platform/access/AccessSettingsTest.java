package io.waveplan.platform.access;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.mock.env.MockEnvironment;

class AccessSettingsTest {

    @ParameterizedTest
    @ValueSource(strings = {"key.portal.key", "keys.portal.workspace", "requierd"})
    void anUnknownSettingIsNamedWithoutItsValue(String name) {
        MockEnvironment environment = new MockEnvironment()
                .withProperty("waveplan.access.keys.portal.workspaces[0]", "retail")
                .withProperty("waveplan.access.allowedOrigins", "https://portal.example.com");
        AccessSettings.refuseUnknown(environment);

        assertThatThrownBy(() ->
                        AccessSettings.refuseUnknown(environment.withProperty("waveplan.access." + name, "the secret")))
                .hasMessageStartingWith("waveplan.access." + name + " is not a setting")
                .hasMessageNotContaining("the secret");
    }
}
