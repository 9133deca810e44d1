/** The JDBC driver. Applications seldom name it, since {@code DriverManager} finds it. */
@NullMarked
package dev.pando.jdbc;

import org.jspecify.annotations.NullMarked;
