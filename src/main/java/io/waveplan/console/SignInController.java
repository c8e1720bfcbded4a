package io.waveplan.console;

import io.waveplan.platform.access.ConsolePaths;
import io.waveplan.platform.access.ConsoleSessions;
import jakarta.servlet.http.HttpServletRequest;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseCookie;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
class SignInController {
    /** Signing in leads to a page of the console, and never to another site. */
    private static final Pattern OWN_PAGE = Pattern.compile("/console/[!-~]*");

    private final ConsoleSessions sessions;

    SignInController(ConsoleSessions sessions) {
        this.sessions = sessions;
    }

    @GetMapping(ConsolePaths.SIGN_IN)
    String form(@RequestParam(defaultValue = "/") String next, Model model) {
        if (!sessions.isSignInRequired()) {
            return "redirect:/";
        }
        model.addAttribute("next", next);
        return "console/sign-in";
    }

    /** Anyone may call this, so it takes no upload. */
    @PostMapping(path = ConsolePaths.SIGN_IN, consumes = MediaType.APPLICATION_FORM_URLENCODED_VALUE)
    ResponseEntity<Void> signIn(
            @RequestParam String key, @RequestParam(defaultValue = "/") String next, HttpServletRequest request) {
        return goTo(OWN_PAGE.matcher(next).matches() ? next : "/", sessions.signIn(key.strip(), request));
    }

    @PostMapping(ConsolePaths.SIGN_OUT)
    ResponseEntity<Void> signOut(HttpServletRequest request) {
        return goTo(ConsolePaths.SIGN_IN, sessions.signOut(request));
    }

    private static ResponseEntity<Void> goTo(String page, ResponseCookie cookie) {
        return ResponseEntity.status(HttpStatus.SEE_OTHER)
                .header(HttpHeaders.LOCATION, page)
                .header(HttpHeaders.SET_COOKIE, cookie.toString())
                .build();
    }
}
