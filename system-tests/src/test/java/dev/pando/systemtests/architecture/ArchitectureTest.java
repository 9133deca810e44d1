package dev.pando.systemtests.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMethods;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.pando.ZooKeeperClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The layers of the modules, and the rules that keep the code behind the seams fit for a deterministic simulator. */
class ArchitectureTest {
    private static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("/dev/pando/examples/"))
            .importPackages("dev.pando");

    private static final JavaClasses LIBRARY =
            ALL.that(describe("are in the library", type -> !type.getName().startsWith("dev.pando.cli.")));

    /** The one class that takes the application's CuratorFramework. */
    private static final DescribedPredicate<JavaClass> CURATOR_ADAPTER =
            JavaClass.Predicates.equivalentTo(ZooKeeperClient.class);

    /** All of the library but the seams' production bindings, and what reads files before there is a node. */
    private static final JavaClasses BEHIND_SEAMS = LIBRARY.that(not(resideInAnyPackage(
                    "dev.pando.core.internal.jdk",
                    "dev.pando.replicated.internal.curator",
                    "dev.pando.internal.http",
                    "dev.pando.internal.zookeeper",
                    "dev.pando.internal.configuration",
                    "dev.pando.internal.jdbc",
                    "dev.pando.testkit..")))
            .that(not(CURATOR_ADAPTER));

    private static final String WORLD = String.join(
            "|",
            "java\\.lang\\.(Thread|ThreadLocal|ProcessBuilder|Runtime)",
            "java\\.util\\.(Random|SplittableRandom|Timer|IdentityHashMap|WeakHashMap)",
            "java\\.util\\.concurrent\\.(?!atomic\\.|ConcurrentHashMap|CopyOnWriteArrayList).*",
            "java\\.security\\.SecureRandom",
            "java\\.time\\.Clock",
            "java\\.io\\.(File|FileInputStream|FileOutputStream|RandomAccessFile)",
            "java\\.nio\\.(file\\.Files|channels\\..*)",
            "java\\.net\\.(Socket|ServerSocket|URL|http\\..*)",
            "org\\.(apache\\.curator|apache\\.zookeeper|eclipse\\.jetty)\\..*");

    private static final String CALLS_TO_WORLD = String.join(
            "|",
            "java\\.lang\\.System\\.(currentTimeMillis|nanoTime|identityHashCode|getenv)\\(.*",
            "java\\.lang\\.Object\\.(wait|notify|notifyAll)\\(.*",
            "java\\.lang\\.Math\\.random\\(.*",
            "java\\.time\\.\\w+\\.(now|systemDefault)\\(.*",
            "java\\.util\\.UUID\\.randomUUID\\(.*",
            "java\\.util\\..*\\.(parallel|parallelStream|parallelSort|shuffle)\\(.*");

    @Test
    void dependenciesPointDown() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("core")
                .definedBy("dev.pando.core..")
                .layer("query")
                .definedBy("dev.pando.query..")
                .layer("mergetree")
                .definedBy("dev.pando.mergetree..", "dev.pando.layout")
                .layer("replicated")
                .definedBy("dev.pando.replicated..")
                .layer("distributed")
                .definedBy("dev.pando.distributed..")
                .layer("node")
                .definedBy("dev.pando", "dev.pando.internal..", "dev.pando.jdbc", "dev.pando.micrometer")
                .layer("testkit")
                .definedBy("dev.pando.testkit..")
                .layer("cli")
                .definedBy("dev.pando.cli..")
                .whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("query")
                .mayOnlyAccessLayers("core")
                .whereLayer("mergetree")
                .mayOnlyAccessLayers("core")
                .whereLayer("replicated")
                .mayOnlyAccessLayers("core", "mergetree")
                .whereLayer("distributed")
                .mayOnlyAccessLayers("core", "query")
                .whereLayer("testkit")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .check(ALL);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(ALL);
    }

    @Test
    void theWorldIsReachedOnlyThroughSeams() {
        noClasses().should().dependOnClassesThat().haveNameMatching(WORLD).check(BEHIND_SEAMS);
        noClasses()
                .should()
                .accessTargetWhere(describe(
                        "is the clock, chance or a JDK monitor",
                        access -> access.getTarget().getFullName().matches(CALLS_TO_WORLD)))
                .check(BEHIND_SEAMS);
        noMethods().should().haveModifier(JavaModifier.SYNCHRONIZED).check(BEHIND_SEAMS);
    }

    /** ArchUnit does not see a synchronized block, so the sources are searched for the keyword. */
    @Test
    void thereIsNoSynchronizedBlockBehindTheSeams() throws IOException {
        Set<String> names = BEHIND_SEAMS.stream()
                .map(type -> type.getName().replace('.', '/') + ".java")
                .collect(Collectors.toSet());
        List<Path> sources = new ArrayList<>();
        try (Stream<Path> modules = Files.list(Path.of(".."))) {
            modules.forEach(module -> names.stream()
                    .map(module.resolve("src/main/java")::resolve)
                    .filter(Files::exists)
                    .forEach(sources::add));
        }

        assertThat(sources)
                .isNotEmpty()
                .allSatisfy(source -> assertThat(source).content(UTF_8).doesNotContain("synchronized ("));
    }

    @Test
    void nodesShareNoStaticState() {
        fields().that()
                .areStatic()
                .and()
                .doNotHaveModifier(JavaModifier.SYNTHETIC)
                .should()
                .beFinal()
                .andShould()
                .notHaveRawType(describe(
                        "a concurrent container",
                        (JavaClass type) -> type.getPackageName().startsWith("java.util.concurrent")))
                .check(LIBRARY);
    }

    @Test
    void theLibraryIsAGuest() {
        noClasses().should(ACCESS_STANDARD_STREAMS).check(LIBRARY);
        noClasses()
                .should()
                .accessTargetWhere(
                        describe(
                                "ends or reconfigures the JVM",
                                access -> access.getTarget()
                                        .getFullName()
                                        .matches(
                                                "java\\.lang\\.(System|Runtime)\\.(exit|halt|setProperty|addShutdownHook)\\(.*")))
                .check(LIBRARY);
    }

    @Test
    void thePublicApiShowsNoInternalOrThirdPartyType() {
        Stream<JavaClass> shown =
                LIBRARY.that(not(CURATOR_ADAPTER.or(resideInAnyPackage("dev.pando.micrometer")))).stream()
                        .filter(type -> !type.getPackageName().contains(".internal")
                                && type.getModifiers().contains(JavaModifier.PUBLIC))
                        .flatMap(type -> type.getCodeUnits().stream())
                        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                        .flatMap(member -> member.getAllInvolvedRawTypes().stream());

        assertThat(shown.map(JavaClass::getPackageName).distinct())
                .isNotEmpty()
                .allMatch(name ->
                        name.matches("javax?\\..*") || (name.startsWith("dev.pando") && !name.contains(".internal")));
    }
}
