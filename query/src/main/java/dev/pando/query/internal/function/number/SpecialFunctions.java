package dev.pando.query.internal.function.number;

/** The functions of analysis that the JDK lacks. They are good to about 14 digits. */
final class SpecialFunctions {
    private static final double ROOT_OF_PI = Math.sqrt(Math.PI);

    /** Where Stirling's series, to the terms below, is as exact as a double. */
    private static final double STIRLING_FROM = 15;

    private static final double[] STIRLING_TERMS = {
        1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680, 1.0 / 1188, -691.0 / 360_360
    };

    private SpecialFunctions() {}

    static double asinh(double x) {
        double size = Math.abs(x);
        return Math.copySign(
                size > 0x1p28
                        ? StrictMath.log(size) + StrictMath.log(2)
                        : StrictMath.log1p(size + size * size / (1 + Math.sqrt(1 + size * size))),
                x);
    }

    static double acosh(double x) {
        if (x < 1) {
            return Double.NaN;
        }
        return x > 0x1p28
                ? StrictMath.log(x) + StrictMath.log(2)
                : StrictMath.log1p(x - 1 + Math.sqrt((x - 1) * (x + 1)));
    }

    static double atanh(double x) {
        return Math.copySign(StrictMath.log1p(2 * Math.abs(x) / (1 - Math.abs(x))) / 2, x);
    }

    static double erf(double x) {
        if (!(Math.abs(x) < 1)) {
            return Math.copySign(1 - erfc(Math.abs(x)), x);
        }
        double sum = 0;
        for (int n = 25; n >= 0; n--) {
            sum = 1.0 / (2 * n + 1) - sum * x * x / (n + 1);
        }
        return 2 / ROOT_OF_PI * x * sum;
    }

    /** Uses Laplace's continued fraction in the tail. */
    static double erfc(double x) {
        if (x < 1) {
            return 1 - erf(x);
        }
        double fraction = x;
        for (int n = 250; n > 0; n--) {
            fraction = x + n / 2.0 / fraction;
        }
        return StrictMath.exp(-x * x) / ROOT_OF_PI / fraction;
    }

    static double gamma(double x) {
        if (x == Math.rint(x) && x <= 171) {
            double product = x > 0 ? 1 : (x == 0 ? 1 / x : Double.NaN);
            for (int factor = 2; factor < x; factor++) {
                product *= factor;
            }
            return product;
        }
        return x < 0 ? Math.PI / (StrictMath.sin(Math.PI * x) * gamma(1 - x)) : StrictMath.exp(logGamma(x));
    }

    static double logGamma(double x) {
        if (Double.isInfinite(x) || (x == Math.rint(x) && x < STIRLING_FROM)) {
            return x <= 0 || Double.isInfinite(x) ? Double.POSITIVE_INFINITY : StrictMath.log(gamma(x));
        }
        if (x < 0) {
            return StrictMath.log(Math.PI / Math.abs(StrictMath.sin(Math.PI * x))) - logGamma(1 - x);
        }
        double shifted = x;
        double product = 1;
        for (; shifted < STIRLING_FROM; shifted++) {
            product *= shifted;
        }
        double series = 0;
        for (int i = STIRLING_TERMS.length - 1; i >= 0; i--) {
            series = series / (shifted * shifted) + STIRLING_TERMS[i];
        }
        return (shifted - 0.5) * StrictMath.log(shifted)
                - shifted
                + StrictMath.log(2 * Math.PI) / 2
                + series / shifted
                - StrictMath.log(product);
    }
}
