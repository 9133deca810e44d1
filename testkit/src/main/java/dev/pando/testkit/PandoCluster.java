package dev.pando.testkit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Marks a JUnit 5 test, in place of {@code @Test}, that takes a new {@link TestCluster} as a parameter. The test runs
 * once in each of its modes. Its {@code @BeforeEach} and {@code @AfterEach} methods may take the same cluster.
 *
 * <p>Two configuration parameters apply to all such tests: {@code pando.testkit.modes}, a list with commas that replaces
 * {@link #modes}, and {@code pando.testkit.zookeeper}, the default for {@link #zooKeeper}.
 */
@Documented
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(ClusterExtension.class)
public @interface PandoCluster {
    int shards() default 1;

    /** The number of replicas: one number for every shard, or one for each. */
    int[] replicas() default 2;

    /** The weights of {@code test_cluster}: one for every shard, or one for each. */
    int[] weights() default 1;

    /** Whether {@code test_cluster} sends a write to one replica of a shard, or to all. */
    boolean internalReplication() default true;

    /** The run in {@link Mode#CONTAINER} is skipped where no Docker engine runs. */
    Mode[] modes() default Mode.SIMULATED;

    /** The connect string of a ZooKeeper for {@link Mode#REAL}, or nothing for an embedded one. */
    String zooKeeper() default "";

    long seed() default 0;
}
