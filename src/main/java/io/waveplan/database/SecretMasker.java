package io.waveplan.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Values that must not show in text from another program. Of a URL, the credentials within it count too. */
public final class SecretMasker {
    private static final Pattern IN_URL = Pattern.compile(
            "(?i)(?:password|pwd|token|secret|key)\\w*+=([^&;,]++)|//[^/:@]*+:([^/@]++)@|^jdbc:oracle:\\w++:[^/@]++/([^@]++)@");

    private final Set<String> values = new HashSet<>();

    public SecretMasker(Collection<String> secrets) {
        values.addAll(secrets);
        for (String secret : secrets) {
            Matcher credential = IN_URL.matcher(secret);
            while (credential.find()) {
                for (int group = 1; group <= credential.groupCount(); group++) {
                    Optional.ofNullable(credential.group(group)).ifPresent(this::addEncoded);
                }
            }
        }
        values.remove("");
    }

    public int longest() {
        return values.stream().mapToInt(String::length).max().orElse(0);
    }

    public String mask(String text) {
        return mask(text, 0);
    }

    /** The text from a position on. A secret that lies across that position, or across another secret, is hidden too. */
    public String mask(String text, int from) {
        BitSet hidden = new BitSet();
        for (String value : values) {
            for (int at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) {
                hidden.set(at, at + value.length());
            }
        }
        StringBuilder shown = new StringBuilder();
        int at = from;
        for (int next = hidden.nextSetBit(at); next >= 0; next = hidden.nextSetBit(at)) {
            shown.append(text, at, next).append("***");
            at = hidden.nextClearBit(next);
        }
        return shown.append(text, at, text.length()).toString();
    }

    private void addEncoded(String credential) {
        values.add(credential);
        values.add(URLDecoder.decode(credential.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8));
    }
}
