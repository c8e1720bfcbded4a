package io.waveplan.platform.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import io.waveplan.platform.http.Problem;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.List;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.oauth2.jwt.JwtTypeValidator;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.AnonymousAuthenticationFilter;
import org.springframework.security.web.context.RequestAttributeSecurityContextRepository;
import org.springframework.security.web.firewall.RequestRejectedHandler;
import org.springframework.web.cors.CorsConfiguration;
import org.springframework.web.filter.CorsFilter;

/** Which role each call needs. The API reads no cookie, so no page can forge a call to it. */
@Configuration(proxyBeanMethods = false)
final class SecurityConfiguration {
    /** Swagger UI has to load before its Authorize button can be pressed. It and its document hold no data. */
    private static final String[] PUBLIC = {
        "/actuator/health/**",
        "/console/assets/**",
        ConsolePaths.SIGN_IN,
        ConsolePaths.SIGN_OUT,
        "/swagger-ui.html",
        "/swagger-ui/**",
        "/v3/api-docs/**"
    };

    private static final Problem UNKNOWN_CALLER = Problem.of(
            HttpStatus.UNAUTHORIZED,
            "unauthorized",
            "The request has no valid API key or token. Send one as 'Authorization: Bearer <key or token>'.",
            null);
    private static final Problem SIGNED_OUT = Problem.of(
            HttpStatus.UNAUTHORIZED,
            "unauthorized",
            "You aren't signed in. Sign in again in another tab, and then repeat this.",
            null);
    private static final Problem LESSER_ROLE = Problem.of(
            HttpStatus.FORBIDDEN,
            "forbidden",
            "Reading needs the role viewer, and changing the role planner. Ask the operator for it.",
            null);
    private static final Problem ODD_REQUEST = Problem.of(
            HttpStatus.BAD_REQUEST,
            "malformed-request",
            "The method, the address or a header has a form that no call takes, such as // or ; in the path.",
            null);

    @Bean
    SecurityFilterChain rules(
            HttpSecurity http, Authenticator authenticator, ConsoleSessions sessions, AccessSettings settings) {
        CorsConfiguration cors = corsFor(settings.allowedOrigins());
        if (authenticator.isOpen()) {
            http.addFilterBefore(new LoopbackOnlyFilter(cors), CorsFilter.class);
        }
        if (!settings.allowedOrigins().isEmpty()) {
            http.addFilter(new CorsFilter(request -> cors));
        }
        return http.csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .sessionManagement(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .securityContext(
                        context -> context.securityContextRepository(new RequestAttributeSecurityContextRepository()))
                .addFilterBefore(new ConsoleSecurityFilter(), CorsFilter.class)
                .addFilterBefore(new CallerFilter(authenticator, sessions), AnonymousAuthenticationFilter.class)
                .authorizeHttpRequests(calls -> calls
                        // These continue a request that was let in.
                        .dispatcherTypeMatchers(DispatcherType.ASYNC, DispatcherType.ERROR, DispatcherType.INCLUDE)
                        .permitAll()
                        .requestMatchers(PUBLIC)
                        .permitAll()
                        .requestMatchers(HttpMethod.GET)
                        .hasAuthority(Role.VIEWER.name())
                        .requestMatchers(HttpMethod.HEAD)
                        .hasAuthority(Role.VIEWER.name())
                        .anyRequest()
                        .hasAuthority(Role.PLANNER.name()))
                .exceptionHandling(refusals -> refusals.authenticationEntryPoint(
                                (request, response, e) -> askWhoCalls(request, response))
                        .accessDeniedHandler((request, response, e) -> LESSER_ROLE.sendTo(response)))
                .build();
    }

    @Bean
    RequestRejectedHandler oddRequests() {
        return (request, response, e) -> ODD_REQUEST.sendTo(response);
    }

    /** Spring alone turns down the type that RFC 9068 gives access tokens. */
    @Bean
    JwtTypeValidator tokenTypes() {
        JwtTypeValidator types = new JwtTypeValidator("JWT", "at+jwt", "application/at+jwt");
        types.setAllowEmpty(true);
        return types;
    }

    @Bean
    OpenApiCustomizer authorizeButton() {
        SecurityScheme bearer = new SecurityScheme()
                .type(SecurityScheme.Type.HTTP)
                .scheme("bearer")
                .description("An API key or an OIDC access token. On loopback with none configured, none is needed.");
        return api ->
                api.schemaRequirement("bearer", bearer).addSecurityItem(new SecurityRequirement().addList("bearer"));
    }

    private static void askWhoCalls(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (ConsolePaths.wantsPage(request) && HttpMethod.GET.matches(request.getMethod())) {
            String query = request.getQueryString();
            String page = request.getRequestURI() + (query == null ? "" : "?" + query);
            response.sendRedirect(ConsolePaths.SIGN_IN + "?next=" + URLEncoder.encode(page, UTF_8));
        } else {
            (ConsolePaths.isConsoleRequest(request) ? SIGNED_OUT : UNKNOWN_CALLER).sendTo(response);
        }
    }

    private static CorsConfiguration corsFor(List<String> origins) {
        CorsConfiguration cors = new CorsConfiguration();
        cors.setAllowedOrigins(origins);
        cors.addAllowedMethod(CorsConfiguration.ALL);
        cors.addAllowedHeader(CorsConfiguration.ALL);
        cors.setExposedHeaders(List.of(
                HttpHeaders.LOCATION, HttpHeaders.RETRY_AFTER, HttpHeaders.ETAG, HttpHeaders.CONTENT_DISPOSITION));
        return cors;
    }
}
