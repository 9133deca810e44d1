package dev.pando.internal.value;

import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.failure.Failures;
import dev.pando.core.type.ArrayType;
import dev.pando.core.type.DataType;
import dev.pando.core.type.MapType;
import dev.pando.core.type.TupleType;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Converts what {@link Column#get} returns to the class that a caller wants, if that holds it exactly. */
public record JavaValues(ZoneId zone) {
    /** Converts the elements of a generic list, set, map or optional too, and makes a record of a tuple. */
    public @Nullable Object convert(@Nullable Object value, DataType type, Type target) {
        Class<?> wanted = rawClass(target);
        if (wanted == Optional.class) {
            return Optional.ofNullable(convert(value, type, argument(target, 0)));
        }
        if (value == null) {
            if (wanted.isPrimitive()) {
                throw mismatch("NULL", target);
            }
            return null;
        }
        try {
            Object converted = value instanceof List<?> || value instanceof Map<?, ?>
                    ? composite(value, type.nonNull(), target)
                    : scalar(value, type, wanted);
            if (converted == null) {
                throw mismatch(value, target);
            }
            return converted;
        } catch (ArithmeticException | IllegalArgumentException outOfRange) {
            throw mismatch(value, target);
        }
    }

    /** Calls a record's canonical constructor. */
    public static <R> Function<@Nullable Object[], R> constructorOf(Class<R> record) {
        try {
            Constructor<R> constructor = record.getDeclaredConstructor(Stream.of(record.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return values -> {
                try {
                    return constructor.newInstance(values);
                } catch (ReflectiveOperationException e) {
                    throw e.getCause() instanceof RuntimeException refusal ? refusal : Failures.asError(e);
                }
            };
        } catch (NoSuchMethodException | InaccessibleObjectException e) {
            throw new PandoException(
                    ErrorCode.BAD_ARGUMENTS,
                    "Pando may not construct %s; open its package to Pando".formatted(record.getName()),
                    e);
        }
    }

    private @Nullable Object scalar(Object value, DataType type, Class<?> target) {
        Class<?> wanted = MethodType.methodType(target).wrap().returnType();
        if (wanted.isInstance(value)) {
            return value;
        }
        if (value instanceof Boolean flag) {
            return number(flag ? 1 : 0, wanted);
        }
        if (value instanceof Number number) {
            return number(number, wanted);
        }
        if (value instanceof Instant instant) {
            return time(instant.atZone(TimeZones.of(type, zone)), wanted);
        }
        if (value instanceof LocalDate date) {
            return time(date.atStartOfDay(zone), wanted);
        }
        if (value instanceof String name && wanted.isEnum()) {
            return Stream.of(wanted.getEnumConstants())
                    .filter(constant -> ((Enum<?>) constant).name().equalsIgnoreCase(name))
                    .min(Comparator.comparing(
                            constant -> !((Enum<?>) constant).name().equals(name)))
                    .orElse(null);
        }
        return wanted == String.class && value instanceof UUID ? value.toString() : null;
    }

    private static @Nullable Object number(Number value, Class<?> wanted) {
        if (wanted == Double.class) {
            return value.doubleValue();
        }
        if (wanted == Float.class) {
            return value.floatValue();
        }
        BigDecimal exact = new BigDecimal(value.toString());
        return switch (wanted.getName()) {
            case "java.lang.Long" -> Long.valueOf(exact.longValueExact());
            case "java.lang.Integer" -> Integer.valueOf(exact.intValueExact());
            case "java.lang.Short" -> Short.valueOf(exact.shortValueExact());
            case "java.lang.Byte" -> Byte.valueOf(exact.byteValueExact());
            case "java.lang.Boolean" -> Boolean.valueOf(exact.signum() != 0);
            case "java.math.BigInteger" -> exact.toBigIntegerExact();
            case "java.math.BigDecimal" -> exact;
            default -> null;
        };
    }

    private static @Nullable Object time(ZonedDateTime time, Class<?> wanted) {
        return Stream.<Object>of(
                        time,
                        time.toOffsetDateTime(),
                        time.toLocalDateTime(),
                        time.toInstant(),
                        time.toLocalDate(),
                        time.toLocalTime())
                .filter(form -> form.getClass() == wanted)
                .findFirst()
                .orElse(null);
    }

    private @Nullable Object composite(Object value, DataType type, Type target) {
        Class<?> wanted = rawClass(target);
        if (value instanceof Map<?, ?> map && type instanceof MapType types) {
            Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
            map.forEach((key, mapped) -> converted.put(
                    convert(key, types.key(), argument(target, 0)),
                    convert(mapped, types.value(), argument(target, 1))));
            return wanted.isInstance(converted) ? converted : null;
        }
        List<?> elements = (List<?>) value;
        IntFunction<DataType> typeOf =
                index -> type instanceof TupleType tuple ? tuple.elements().get(index) : ((ArrayType) type).element();
        if (wanted.isRecord() && type instanceof TupleType && wanted.getRecordComponents().length == elements.size()) {
            return constructorOf(wanted)
                    .apply(IntStream.range(0, elements.size())
                            .mapToObj(i -> convert(
                                    elements.get(i), typeOf.apply(i), wanted.getRecordComponents()[i].getGenericType()))
                            .toArray());
        }
        Type element = wanted.isArray() ? wanted.getComponentType() : argument(target, 0);
        List<@Nullable Object> converted = IntStream.range(0, elements.size())
                .<@Nullable Object>mapToObj(i -> convert(elements.get(i), typeOf.apply(i), element))
                .toList();
        if (wanted.isArray()) {
            Object array = Array.newInstance(wanted.getComponentType(), converted.size());
            IntStream.range(0, converted.size()).forEach(i -> Array.set(array, i, converted.get(i)));
            return array;
        }
        return wanted == Set.class ? new LinkedHashSet<>(converted) : wanted.isInstance(converted) ? converted : null;
    }

    private static Class<?> rawClass(Type type) {
        if (type instanceof WildcardType wildcard) {
            return rawClass(wildcard.getUpperBounds()[0]);
        }
        return type instanceof ParameterizedType generic
                ? (Class<?>) generic.getRawType()
                : type instanceof Class<?> plain ? plain : Object.class;
    }

    private static Type argument(Type type, int position) {
        return type instanceof ParameterizedType generic && position < generic.getActualTypeArguments().length
                ? generic.getActualTypeArguments()[position]
                : Object.class;
    }

    private static PandoException mismatch(Object value, Type target) {
        return new PandoException(ErrorCode.TYPE_MISMATCH, "%s is no %s".formatted(value, target.getTypeName()));
    }
}
