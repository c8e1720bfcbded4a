package io.waveplan.projects;

import io.waveplan.platform.access.Caller;
import io.waveplan.platform.http.ApiException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Who calls on which project, with the preconditions of the call.
 *
 * @param user the person that a shared key, or a service with no keys, is acting for
 * @param code the project's; empty where the call is about no one project
 * @param ifMatch the ETags of which the project has to have one; null for any
 * @param ignoresProgress whether an ETag still counts if objects have only been claimed and reported on since
 */
public record ProjectCall(
        Caller caller,
        @Nullable String user,
        String code,
        @Nullable String ifMatch,
        boolean dryRun,
        boolean ignoresProgress) {
    public static final String USER_HEADER = "Waveplan-User";

    public static final Pattern USER = Pattern.compile("[\\p{L}\\p{N} ._@+'-]{1,100}");

    public ProjectCall {
        if (user != null && !USER.matcher(user).matches()) {
            throw ApiException.invalidOption(
                    USER_HEADER, USER_HEADER + " takes a name of up to 100 letters, digits, spaces and ._@+'- signs.");
        }
    }

    public ProjectCall(Caller caller, @Nullable String user, String code, @Nullable String ifMatch, boolean dryRun) {
        this(caller, user, code, ifMatch, dryRun, false);
    }

    /** The same call, for a step that follows one which has changed the project or can't be undone. */
    public ProjectCall withoutIfMatch() {
        return new ProjectCall(caller, user, code, null, dryRun);
    }

    /**
     * The name that this call's claims and changes carry. A user's name is only stated, so it is put beside the
     * caller's: no key can pass for the holder of another.
     */
    public String actorName() {
        return user == null ? caller.name() : user + " (" + caller.name() + ")";
    }
}
