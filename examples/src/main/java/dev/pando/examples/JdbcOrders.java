package dev.pando.examples;

import java.io.PrintStream;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;

/** Plain JDBC on a temporary database. It names no class of Pando's. */
public final class JdbcOrders {
    private JdbcOrders() {}

    public static void main(String[] arguments) throws SQLException {
        run(System.out);
    }

    static void run(PrintStream out) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:pando:");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE orders (day Date, total Decimal(9, 2)) ENGINE = MergeTree ORDER BY day");
            try (PreparedStatement insert = connection.prepareStatement("INSERT INTO orders VALUES (?, ?)")) {
                for (int day = 0; day < 59; day++) {
                    insert.setObject(1, LocalDate.of(2025, 1, 1).plusDays(day));
                    insert.setBigDecimal(2, new BigDecimal("9.99"));
                    insert.addBatch();
                }
                insert.executeBatch();
            }
            try (ResultSet months = statement.executeQuery(
                    "SELECT toYYYYMM(day) AS month, sum(total) FROM orders GROUP BY month ORDER BY month")) {
                while (months.next()) {
                    out.println(months.getInt(1) + ": " + months.getBigDecimal(2));
                }
            }
        }
    }
}
