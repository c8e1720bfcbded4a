package io.waveplan.platform.http;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.Hidden;
import io.waveplan.estate.InvalidOptionException;
import io.waveplan.platform.memory.InsufficientMemoryException;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.platform.storage.StorageFailures;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.TypeMismatchException;
import org.springframework.boot.webmvc.error.ErrorController;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.validation.FieldError;
import org.springframework.web.ErrorResponse;
import org.springframework.web.HttpMediaTypeNotSupportedException;
import org.springframework.web.bind.MethodArgumentNotValidException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.request.WebRequest;
import org.springframework.web.multipart.MaxUploadSizeExceededException;
import org.springframework.web.multipart.MultipartException;
import org.springframework.web.servlet.mvc.method.annotation.ResponseEntityExceptionHandler;
import org.springframework.web.servlet.resource.NoResourceFoundException;
import org.springframework.web.util.DisconnectedClientHelper;
import tools.jackson.core.JacksonException;

/** Answers every error with a {@link Problem}, the framework's own errors too. */
@RestControllerAdvice
final class ProblemHandler extends ResponseEntityExceptionHandler {
    private static final String NOTHING_HERE = "There is nothing at this address. /swagger-ui.html lists the calls.";
    private static final String UNEXPECTED = "Waveplan failed to answer. Its log has the cause.";

    private static final Logger LOG = LoggerFactory.getLogger(ProblemHandler.class);

    private final RequestLimits limits;

    ProblemHandler(RequestLimits limits) {
        this.limits = limits;
    }

    @ExceptionHandler
    ResponseEntity<Problem> noMemory(InsufficientMemoryException e) {
        Problem problem = e.isTemporary()
                ? Problem.of(CommonProblem.MEMORY_BUSY, "Other work has the memory that this needs. Try again.")
                : Problem.of(
                        CommonProblem.OUT_OF_MEMORY,
                        "This needs -Xmx%dm. Ask the operator to raise it, or read the plan as JSON."
                                .formatted(MemoryBudget.heapMibFor(e.bytes())));
        return problem.toResponse();
    }

    @ExceptionHandler
    ResponseEntity<Problem> invalidOption(InvalidOptionException e) {
        return Problem.of(e).toResponse();
    }

    @ExceptionHandler({MultipartException.class, InvalidParameterException.class})
    ResponseEntity<Problem> malformedForm(Exception e) {
        if (StorageFailures.isFull(e)) {
            return Problem.storageFull().toResponse();
        }
        String detail = "The form or query can't be read: "
                + ExceptionUtils.getRootCause(e).getMessage();
        return Problem.of(CommonProblem.MALFORMED_REQUEST, detail).toResponse();
    }

    @ExceptionHandler
    @Nullable
    ResponseEntity<Problem> unexpected(Exception e) {
        if (DisconnectedClientHelper.isClientDisconnectedException(e)) {
            return null;
        }
        LOG.error("A request failed", e);
        if (StorageFailures.isFull(e)) {
            return Problem.storageFull().toResponse();
        }
        if (StorageFailures.isUnavailable(e)) {
            return Problem.of(CommonProblem.STORAGE_UNAVAILABLE, "The database doesn't answer. Try again.")
                    .toResponse();
        }
        return Problem.of(CommonProblem.INTERNAL_ERROR, UNEXPECTED).toResponse();
    }

    @Override
    protected @Nullable ResponseEntity<Object> handleExceptionInternal(
            Exception e, @Nullable Object body, HttpHeaders headers, HttpStatusCode status, WebRequest request) {
        Problem problem = describe(e, HttpStatus.valueOf(status.value()));
        return problem.response().headers(headers).body(problem);
    }

    private Problem describe(Exception e, HttpStatus status) {
        if (e instanceof ApiException refusal) {
            return refusal.problem();
        }
        if (e instanceof HttpMessageNotReadableException) {
            return e.getCause() instanceof JacksonException json
                    ? JsonProblems.of(json).problem()
                    : Problem.of(CommonProblem.MALFORMED_REQUEST, "The request has no body. Send a JSON object.");
        }
        if (e instanceof MethodArgumentNotValidException invalid && invalid.getFieldError() != null) {
            FieldError error = invalid.getFieldError();
            String rule = error.isBindingFailure() ? "has the wrong type" : String.valueOf(error.getDefaultMessage());
            String value = error.getRejectedValue() == null ? "" : " It is '" + error.getRejectedValue() + "'.";
            return Problem.of(CommonProblem.INVALID_OPTION, error.getField() + " " + rule + "." + value)
                    .withField(error.getField());
        }
        if (e instanceof TypeMismatchException mismatch) {
            String detail = "%s can't be '%s'.".formatted(mismatch.getPropertyName(), mismatch.getValue());
            return Problem.of(CommonProblem.INVALID_OPTION, detail).withField(mismatch.getPropertyName());
        }
        return Problem.ofStatus(status, detail(e, status));
    }

    private String detail(Exception e, HttpStatus status) {
        if (e instanceof HttpMediaTypeNotSupportedException unsupported) {
            return "The Content-Type is %s. Send application/json, or files as multipart/form-data (curl -F)."
                    .formatted(Objects.toString(unsupported.getContentType(), "missing"));
        }
        if (e instanceof MaxUploadSizeExceededException) {
            return "The upload is past a limit (%s). It may have %d bytes (waveplan.limits.upload-size). Pack the files into one archive, or use projectPath."
                    .formatted(
                            ExceptionUtils.getRootCause(e).getMessage(),
                            limits.uploadSize().toBytes());
        }
        if (e instanceof NoResourceFoundException) {
            return NOTHING_HERE;
        }
        String stated = e instanceof ErrorResponse response ? response.getBody().getDetail() : null;
        return requireNonNullElse(stated, status.getReasonPhrase());
    }

    /** Where the servlet container sends an error that arose outside any controller. Asked for by name, it isn't there. */
    @Hidden
    @RestController
    static final class ContainerErrorController implements ErrorController {
        @RequestMapping("/error")
        ResponseEntity<Problem> error(HttpServletRequest request) {
            Problem problem = request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) instanceof Integer code
                    ? problemOf(code)
                    : Problem.ofStatus(HttpStatus.NOT_FOUND, NOTHING_HERE);
            return problem.toResponse();
        }

        private static Problem problemOf(int code) {
            HttpStatus status = HttpStatus.resolve(code);
            return status == null || status == HttpStatus.INTERNAL_SERVER_ERROR
                    ? Problem.of(CommonProblem.INTERNAL_ERROR, UNEXPECTED)
                    : Problem.ofStatus(status, status.getReasonPhrase());
        }
    }
}
