package io.waveplan.platform.connections;

/** A connection's address and login, for a command that the operator has configured to get them. A part that it lacks is empty. */
public record ConnectionCredentials(String url, String username, String password) {
    @Override
    public String toString() {
        return "a login";
    }
}
