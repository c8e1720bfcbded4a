package io.waveplan.intake.catalog;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Properties;
import java.util.logging.Logger;

/** PostgreSQL with what others have: a connection that changes its database, SHOW PROCEDURE, and a rollback that throws. */
final class StandInDriver implements Driver {
    private static final String PREFIX = "jdbc:stand-in:";
    private static final String SHOW = "show procedure ";

    static {
        try {
            DriverManager.registerDriver(new StandInDriver());
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    static String urlFor(String postgresUrl) {
        return PREFIX + postgresUrl;
    }

    @Override
    public Connection connect(String url, Properties login) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        Wrapper wrapper = new Wrapper(url.substring(PREFIX.length()));
        return (Connection) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Connection.class},
                (proxy, method, arguments) -> wrapper.call(method, arguments));
    }

    private static final class Wrapper {
        private final String url;
        private Connection real;

        Wrapper(String url) throws SQLException {
            this.url = url;
            this.real = DriverManager.getConnection(url);
        }

        Object call(Method method, Object[] arguments) throws Throwable {
            if (method.getName().equals("setCatalog")) {
                real.close();
                real = DriverManager.getConnection(url.replaceFirst("/\\w+\\?", "/" + arguments[0] + "?"));
                return null;
            }
            if (method.getName().equals("rollback") && arguments == null && real.getAutoCommit()) {
                throw new IllegalStateException("There is no transaction.");
            }
            if (method.getName().equals("prepareStatement")
                    && arguments[0] instanceof String sql
                    && sql.startsWith(SHOW)) {
                // Like the server, it answers with an error where it has no text.
                PreparedStatement shown = real.prepareStatement(
                        "select coalesce(text, (1 / (piece - piece))::text) from DBC.Shown where name = ? order by piece");
                shown.setString(1, sql.substring(SHOW.length()));
                return shown;
            }
            try {
                return method.invoke(real, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        }
    }

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith(PREFIX);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, Properties login) {
        return new DriverPropertyInfo[0];
    }

    @Override
    public int getMajorVersion() {
        return 1;
    }

    @Override
    public int getMinorVersion() {
        return 0;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() {
        return Logger.getGlobal();
    }
}
