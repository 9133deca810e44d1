package dev.pando.systemtests.api;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.pando.core.ErrorCode;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericDeclaration;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The public Java API as lines, each of which a program may rely on. They are the same under every JDK. */
final class JavaSurface {
    /** Marks the one kind of line that breaks programs by appearing rather than by going. */
    static final String DUTY = " must implement ";

    private JavaSurface() {}

    static Stream<String> lines() {
        return new ClassFileImporter()
                        .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                        .withImportOption(location ->
                                !location.contains("/internal/") && !location.contains("/dev/pando/examples/"))
                        .importPackages("dev.pando")
                        .stream()
                        .<Class<?>>map(JavaClass::reflect)
                        .filter(JavaSurface::isVisible)
                        .flatMap(JavaSurface::describe);
    }

    static Stream<String> describe(Class<?> type) {
        List<String> lines = new ArrayList<>();
        lines.add(" is " + kind(type));
        supertypes(type).forEach(supertype -> lines.add(" extends " + shorten(supertype.getTypeName())));
        boolean isOpen = !Modifier.isFinal(type.getModifiers()) && !type.isSealed() && !type.isAnnotation();
        if (isOpen) {
            lines.add(" is open");
        }
        for (Field field : type.getDeclaredFields()) {
            if (isVisible(field)) {
                lines.add(" has " + modifiers(field)
                        + shorten(field.getGenericType().getTypeName()) + " " + field.getName());
            }
        }
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (isVisible(constructor)) {
                lines.add(" has " + modifiers(constructor) + "new" + parameters(constructor));
            }
        }
        for (Method method : type.getDeclaredMethods()) {
            if (isVisible(method) && !isOfObject(method)) {
                String signature = method.getName() + parameters(method);
                lines.add(" has " + modifiers(method) + typeParameters(method)
                        + shorten(method.getGenericReturnType().getTypeName()) + " " + signature);
                if (Modifier.isAbstract(method.getModifiers())
                        && (isOpen || (type.isAnnotation() && method.getDefaultValue() == null))) {
                    lines.add(DUTY + signature);
                }
            }
        }
        if (type == ErrorCode.class) {
            Stream.of(ErrorCode.values()).forEach(code -> lines.add(" numbers " + code + " " + code.number()));
        }
        return lines.stream().map(line -> type.getName() + line);
    }

    private static String kind(Class<?> type) {
        if (type.isRecord()) {
            return Stream.of(type.getRecordComponents())
                    .map(RecordComponent::getName)
                    .collect(Collectors.joining(", ", "a record of ", ""));
        }
        String kind = type.isAnnotation()
                ? "an annotation"
                : type.isInterface() ? "an interface" : type.isEnum() ? "an enum" : "a class";
        return (kind + " " + typeParameters(type)).strip();
    }

    private static Stream<Type> supertypes(Class<?> type) {
        return Stream.concat(Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .filter(supertype ->
                        !supertype.getTypeName().matches("java\\.lang\\.(Object|Record|Enum<.*|annotation\\..*)"));
    }

    private static String modifiers(Member member) {
        return (Modifier.isProtected(member.getModifiers()) ? "protected " : "")
                + (Modifier.isStatic(member.getModifiers()) ? "static " : "");
    }

    private static String typeParameters(GenericDeclaration declaration) {
        return declaration.getTypeParameters().length == 0
                ? ""
                : Stream.of(declaration.getTypeParameters())
                        .map(variable -> variable.getName() + " extends " + names(variable.getBounds()))
                        .collect(Collectors.joining(", ", "<", "> "));
    }

    private static String parameters(Executable executable) {
        String types = names(executable.getGenericParameterTypes());
        String thrown = names(executable.getGenericExceptionTypes());
        return "(" + (executable.isVarArgs() ? types.replaceFirst("\\[]$", "...") : types) + ")"
                + (thrown.isEmpty() ? "" : " throws " + thrown);
    }

    private static String names(Type[] types) {
        return Stream.of(types).map(type -> shorten(type.getTypeName())).collect(Collectors.joining(", "));
    }

    private static String shorten(String name) {
        return name.replaceAll("\\bjava\\.(lang|util)\\.(?=[A-Z])", "");
    }

    private static boolean isOfObject(Method method) {
        return Stream.of(Object.class.getMethods())
                .anyMatch(inherited -> inherited.getName().equals(method.getName())
                        && Arrays.equals(inherited.getParameterTypes(), method.getParameterTypes()));
    }

    private static boolean isVisible(Class<?> type) {
        return isVisible(type.getModifiers())
                && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
    }

    private static boolean isVisible(Member member) {
        return !member.isSynthetic() && isVisible(member.getModifiers());
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }
}
