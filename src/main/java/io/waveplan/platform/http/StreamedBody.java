package io.waveplan.platform.http;

import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.HttpOutputMessage;
import org.springframework.http.MediaType;
import org.springframework.http.converter.AbstractHttpMessageConverter;
import org.springframework.stereotype.Component;

/**
 * A response body that is written as it is made. Unlike Spring's {@code StreamingResponseBody} it is written by the
 * request's own thread, so it can be one of several answers of a method, and a slow download meets no time-out.
 */
@FunctionalInterface
public interface StreamedBody {
    void writeTo(OutputStream out) throws IOException;

    /** Lets controllers return such a body. They set its content type. */
    @Component
    final class StreamedBodyConverter extends AbstractHttpMessageConverter<StreamedBody> {
        StreamedBodyConverter() {
            super(MediaType.ALL);
        }

        @Override
        protected boolean supports(Class<?> type) {
            return StreamedBody.class.isAssignableFrom(type);
        }

        @Override
        protected boolean canRead(@Nullable MediaType mediaType) {
            return false;
        }

        @Override
        protected StreamedBody readInternal(Class<? extends StreamedBody> type, HttpInputMessage message) {
            throw new UnsupportedOperationException("A streamed body is only ever written");
        }

        @Override
        protected void writeInternal(StreamedBody body, HttpOutputMessage message) throws IOException {
            body.writeTo(message.getBody());
        }
    }
}
