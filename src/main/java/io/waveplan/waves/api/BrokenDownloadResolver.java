package io.waveplan.waves.api;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.util.DisconnectedClientHelper;

/**
 * Passes a failure in the middle of a download on to the server, which then breaks the connection. Answering it with a
 * problem would end the download in good order, and half a CSV would pass for the whole.
 */
@Component
final class BrokenDownloadResolver implements HandlerExceptionResolver, Ordered {

    @Override
    public @Nullable ModelAndView resolveException(
            HttpServletRequest request, HttpServletResponse response, @Nullable Object handler, Exception failure) {
        if (response.isCommitted() && !DisconnectedClientHelper.isClientDisconnectedException(failure)) {
            throw new IllegalStateException("The download of " + request.getRequestURI() + " broke off", failure);
        }
        return null;
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }
}
