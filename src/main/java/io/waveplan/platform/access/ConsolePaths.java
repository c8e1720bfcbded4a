package io.waveplan.platform.access;

import jakarta.servlet.http.HttpServletRequest;
import org.apache.commons.lang3.Strings;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;

/** Tells the console's requests from the API's. */
public final class ConsolePaths {
    public static final String SIGN_IN = "/console/sign-in";
    public static final String SIGN_OUT = "/console/sign-out";

    private ConsolePaths() {}

    /** Whether a browser is about to show the answer, as against a script that reads it. */
    public static boolean wantsPage(HttpServletRequest request) {
        return isConsoleRequest(request)
                && Strings.CS.contains(request.getHeader(HttpHeaders.ACCEPT), MediaType.TEXT_HTML_VALUE);
    }

    /** The servlet path is decoded, so no other spelling of an address gets past this. */
    static boolean isConsoleRequest(HttpServletRequest request) {
        String path = request.getServletPath();
        return path.equals("/") || path.equals("/console") || path.startsWith("/console/");
    }
}
