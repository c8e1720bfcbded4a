package io.waveplan.platform.access;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.authority.SimpleGrantedAuthority;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.web.authentication.preauth.PreAuthenticatedAuthenticationToken;

/**
 * Whoever sent a request.
 *
 * @param name unique across keys and tokens
 * @param role null for the holder of a valid token that grants no role
 * @param workspaces empty only for an admin of all workspaces
 */
public record Caller(String name, @Nullable Role role, Set<String> workspaces) {
    static final String DEFAULT_WORKSPACE = "default";

    public Caller {
        workspaces = workspaces.isEmpty() && role != Role.ADMIN ? Set.of(DEFAULT_WORKSPACE) : Set.copyOf(workspaces);
    }

    /** The sender of the request that this thread serves. Only for an address that isn't public. */
    public static Caller current() {
        Authentication authentication =
                requireNonNull(SecurityContextHolder.getContext().getAuthentication());
        return (Caller) requireNonNull(authentication.getPrincipal());
    }

    static Caller adminOfAll(String name) {
        return new Caller(name, Role.ADMIN, Set.of());
    }

    public boolean has(Role wanted) {
        return role != null && role.impliedRoles().contains(wanted);
    }

    public boolean seesAll() {
        return workspaces.isEmpty();
    }

    public boolean sees(String workspace) {
        return seesAll() || workspaces.contains(workspace);
    }

    Authentication authentication() {
        List<Role> roles = role == null ? List.of() : role.impliedRoles();
        return new PreAuthenticatedAuthenticationToken(
                this,
                "",
                roles.stream()
                        .map(held -> new SimpleGrantedAuthority(held.name()))
                        .toList());
    }
}
