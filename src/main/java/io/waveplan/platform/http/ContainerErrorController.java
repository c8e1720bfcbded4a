package io.waveplan.platform.http;

import io.swagger.v3.oas.annotations.Hidden;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.boot.webmvc.error.ErrorController;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Where the servlet container sends an error that arose outside any controller. Asked for by name, it isn't there. */
@Hidden
@RestController
final class ContainerErrorController implements ErrorController {
    @RequestMapping("/error")
    ResponseEntity<Problem> error(HttpServletRequest request) {
        Problem problem = request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) instanceof Integer code
                ? problemOf(code)
                : Problem.ofStatus(HttpStatus.NOT_FOUND, ProblemHandler.NOTHING_HERE);
        return problem.response().body(problem);
    }

    private static Problem problemOf(int code) {
        HttpStatus status = HttpStatus.resolve(code);
        return status == null || status == HttpStatus.INTERNAL_SERVER_ERROR
                ? Problem.of(CommonProblem.INTERNAL_ERROR, ProblemHandler.UNEXPECTED)
                : Problem.ofStatus(status, status.getReasonPhrase());
    }
}
