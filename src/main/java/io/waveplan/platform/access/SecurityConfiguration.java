package io.waveplan.platform.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.CommonProblem;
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
import org.springframework.security.authentication.AnonymousAuthenticationToken;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.AuthenticationServiceException;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.oauth2.jwt.JwtTypeValidator;
import org.springframework.security.oauth2.server.resource.web.authentication.BearerTokenAuthenticationFilter;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.preauth.PreAuthenticatedAuthenticationToken;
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
            AccessProblem.UNAUTHORIZED,
            "The request has no valid API key or token. Send one as 'Authorization: Bearer <key or token>'.");
    private static final Problem SIGNED_OUT = Problem.of(
            AccessProblem.UNAUTHORIZED, "You aren't signed in. Sign in again in another tab, and then repeat this.");
    private static final Problem ROLE_TOO_LOW = Problem.of(
            AccessProblem.FORBIDDEN,
            "Reading needs the role viewer, and changing the role planner. Ask the operator for it.");
    private static final Problem REJECTED_REQUEST = Problem.of(
            CommonProblem.MALFORMED_REQUEST,
            "The method, the address or a header has a form that no call takes, such as // or ; in the path.");

    @Bean
    SecurityFilterChain securityFilterChain(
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
                .addFilter(bearerTokenFilter(authenticator, sessions))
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
                                (request, response, e) -> requestAuthentication(request, response))
                        .accessDeniedHandler((request, response, e) -> ROLE_TOO_LOW.sendTo(response)))
                .build();
    }

    @Bean
    RequestRejectedHandler requestRejectedHandler() {
        return (request, response, e) -> REJECTED_REQUEST.sendTo(response);
    }

    /** Spring alone turns down the type that RFC 9068 gives access tokens. */
    @Bean
    JwtTypeValidator jwtTypeValidator() {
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

    /**
     * The resource server's filter alone. {@code http.oauth2ResourceServer} would also publish metadata at a well-known
     * address, open to anyone.
     */
    static BearerTokenAuthenticationFilter bearerTokenFilter(Authenticator authenticator, ConsoleSessions sessions) {
        AuthenticationManager manager = presented ->
                authenticate((HttpServletRequest) requireNonNull(presented.getCredentials()), authenticator, sessions);
        BearerTokenAuthenticationFilter filter = new BearerTokenAuthenticationFilter(
                manager, request -> new PreAuthenticatedAuthenticationToken("", request));
        filter.setAuthenticationFailureHandler((request, response, e) -> {
            Problem problem = e.getCause() instanceof ApiException cause ? cause.problem() : UNKNOWN_CALLER;
            problem.sendTo(response);
        });
        return filter;
    }

    /** A request without valid credentials goes on as anonymous, so that a public address still answers it. */
    private static Authentication authenticate(
            HttpServletRequest request, Authenticator authenticator, ConsoleSessions sessions) {
        try {
            return authenticator
                    .authenticate(request)
                    .or(() -> sessions.authenticate(request))
                    .map(Caller::authentication)
                    .orElseGet(() -> new AnonymousAuthenticationToken(
                            "waveplan", "anonymousUser", AuthorityUtils.createAuthorityList("ROLE_ANONYMOUS")));
        } catch (ApiException e) {
            throw new AuthenticationServiceException(e.getMessage(), e);
        }
    }

    private static void requestAuthentication(HttpServletRequest request, HttpServletResponse response)
            throws IOException {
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
