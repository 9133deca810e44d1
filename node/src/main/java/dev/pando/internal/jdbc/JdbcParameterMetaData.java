package dev.pando.internal.jdbc;

import java.sql.JDBCType;
import java.sql.ParameterMetaData;

/** A parameter has no type until it has a value, so only their number is known. */
record JdbcParameterMetaData(int count) implements ParameterMetaData, Unwrappable {
    @Override
    public int getParameterCount() {
        return count;
    }

    @Override
    public int isNullable(int index) {
        return parameterNullableUnknown;
    }

    @Override
    public boolean isSigned(int index) {
        return false;
    }

    @Override
    public int getPrecision(int index) {
        return 0;
    }

    @Override
    public int getScale(int index) {
        return 0;
    }

    @Override
    public int getParameterType(int index) {
        return JDBCType.OTHER.getVendorTypeNumber();
    }

    @Override
    public String getParameterTypeName(int index) {
        return "";
    }

    @Override
    public String getParameterClassName(int index) {
        return Object.class.getName();
    }

    @Override
    public int getParameterMode(int index) {
        return parameterModeIn;
    }
}
