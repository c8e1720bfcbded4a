package io.waveplan.console.projects;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.paging.PageRequest;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.access.Role;
import io.waveplan.projects.ProjectCall;
import io.waveplan.projects.model.messages.CamelCaseEnum;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.util.UriComponentsBuilder;
import org.springframework.web.util.WebUtils;

/**
 * One request for a project's page: its calls to the services, and its addresses. Templates know it as {@code pageRequest}.
 * The form is read only when it is asked for, so an upload can be refused before it is received.
 *
 * @param code empty where the page is about no one project
 */
record ProjectPageRequest(Caller caller, String code, LocalDate today, HttpServletRequest http) {
    static final String ROOT = "/console/projects";
    static final String PROJECT = ROOT + "/{code}";
    static final String USER_COOKIE = "waveplan-user";
    static final int PAGE_SIZE = 50;

    private static final Pattern OWN_PAGE = Pattern.compile(ROOT + "/[!-~]*");

    /** For reading, and for a change that states its own condition. */
    ProjectCall call() {
        return new ProjectCall(caller, user(), code, null, false);
    }

    /** For a change of what the form's page showed. A team or a run reports all the time, so progress doesn't make the form out of date. */
    ProjectCall versionedCall() {
        return new ProjectCall(caller, user(), code, text("version"), false, true);
    }

    ProjectCall dryRunCall() {
        return new ProjectCall(caller, user(), code, text("version"), true, true);
    }

    /** The name that the visitor has stated, for a key that people share. */
    public @Nullable String user() {
        Cookie cookie = WebUtils.getCookie(http, USER_COOKIE);
        return cookie == null ? null : StringUtils.stripToNull(URLDecoder.decode(cookie.getValue(), UTF_8));
    }

    public boolean isAdmin() {
        return caller.has(Role.ADMIN);
    }

    /** A field of the form or the query; null if it is blank. */
    public @Nullable String text(String field) {
        return StringUtils.stripToNull(http.getParameter(field));
    }

    /** Zero if the field holds no number. */
    public int number(String field) {
        return NumberUtils.toInt(text(field));
    }

    /** Spring would cut a lone value at its commas, which names and ids may hold. */
    List<String> all(String field) {
        return List.of(ArrayUtils.nullToEmpty(http.getParameterValues(field)));
    }

    /** The lines of all fields of that name, without the blank ones. */
    List<String> lines(String field) {
        return all(field).stream()
                .flatMap(String::lines)
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
    }

    PageRequest paging() {
        return paging("after", PAGE_SIZE);
    }

    /** Takes the name of the cursor, as a page may have two lists. */
    PageRequest paging(String cursor, int size) {
        return new PageRequest(size, http.getParameter(cursor), after -> with(cursor, after));
    }

    public String path(String rest) {
        return ROOT + "/" + code + rest;
    }

    public String wave(int number) {
        return path("/waves/" + number);
    }

    public String runOf(int wave) {
        return wave(wave) + "/run";
    }

    public String object(String id) {
        return path("/object?id=" + encode(id));
    }

    public String sqlOf(String id) {
        return path("/object/sql?id=" + encode(id));
    }

    public String historyOf(String id) {
        return path("/history?object=" + encode(id));
    }

    /** This page's address, without the notice of the last change. */
    public String here() {
        return UriComponentsBuilder.fromPath(http.getRequestURI())
                .query(http.getQueryString())
                .replaceQueryParam("done")
                .replaceQueryParam("count")
                .build()
                .toUriString();
    }

    public String without(String parameter) {
        return UriComponentsBuilder.fromUriString(here())
                .replaceQueryParam(parameter)
                .build()
                .toUriString();
    }

    String with(String parameter, String value) {
        return adding(without(parameter), parameter + "=" + encode(value));
    }

    /** The page that the form was on. */
    String back() {
        String back = text("back");
        return back != null && OWN_PAGE.matcher(back).matches() ? back : path("");
    }

    static ResponseEntity<Void> redirect(String page) {
        return ResponseEntity.status(HttpStatus.SEE_OTHER)
                .header(HttpHeaders.LOCATION, page)
                .build();
    }

    /** The notice travels in the address, as the next request may reach another replica. */
    static ResponseEntity<Void> redirect(String page, CamelCaseEnum done) {
        return redirect(adding(page, "done=" + done.word()));
    }

    static ResponseEntity<Void> redirect(String page, CamelCaseEnum done, int objects) {
        return redirect(adding(page, "count=" + objects), done);
    }

    static String encode(String value) {
        return URLEncoder.encode(value, UTF_8);
    }

    private static String adding(String page, String parameter) {
        return page + (page.contains("?") ? "&" : "?") + parameter;
    }
}
