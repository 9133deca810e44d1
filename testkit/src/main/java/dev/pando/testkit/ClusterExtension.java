package dev.pando.testkit;

import dev.pando.testkit.internal.real.ZooKeeperContainer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.platform.commons.support.AnnotationSupport;

/** Runs a {@link PandoCluster} test once in each mode. */
final class ClusterExtension implements TestTemplateInvocationContextProvider {
    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return AnnotationSupport.isAnnotated(context.getTestMethod(), PandoCluster.class);
    }

    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
        PandoCluster wanted = AnnotationSupport.findAnnotation(context.getTestMethod(), PandoCluster.class)
                .orElseThrow();
        String zooKeeper = wanted.zooKeeper().isEmpty()
                ? context.getConfigurationParameter("pando.testkit.zookeeper").orElse("")
                : wanted.zooKeeper();
        return context.getConfigurationParameter("pando.testkit.modes")
                .map(list -> Stream.of(list.split(",", -1))
                        .map(name -> Mode.valueOf(name.strip().toUpperCase(Locale.ROOT))))
                .orElseGet(() -> Stream.of(wanted.modes()))
                .map(mode -> {
                    ClusterBuilder builder = TestCluster.builder()
                            .shards(wanted.shards())
                            .replicas(wanted.replicas())
                            .weights(wanted.weights())
                            .internalReplication(wanted.internalReplication())
                            .seed(wanted.seed())
                            .mode(mode);
                    return new Run(mode, zooKeeper.isEmpty() ? builder : builder.zooKeeper(zooKeeper));
                });
    }

    /** One run, whose cluster starts when it is first asked for, on the test's thread. */
    private static final class Run
            implements TestTemplateInvocationContext, ExecutionCondition, ParameterResolver, AfterEachCallback {
        private final Mode mode;
        private final ClusterBuilder builder;
        private @Nullable TestCluster cluster;

        Run(Mode mode, ClusterBuilder builder) {
            this.mode = mode;
            this.builder = builder;
        }

        @Override
        public String getDisplayName(int invocationIndex) {
            return mode.name().toLowerCase(Locale.ROOT);
        }

        @Override
        public List<Extension> getAdditionalExtensions() {
            return List.of(this);
        }

        @Override
        public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
            return mode != Mode.CONTAINER || ZooKeeperContainer.isDockerAvailable()
                    ? ConditionEvaluationResult.enabled("The cluster can run")
                    : ConditionEvaluationResult.disabled("No Docker engine is running");
        }

        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == TestCluster.class;
        }

        @Override
        public TestCluster resolveParameter(ParameterContext parameter, ExtensionContext context) {
            if (cluster == null) {
                cluster = builder.start();
            }
            return cluster;
        }

        @Override
        public void afterEach(ExtensionContext context) {
            if (cluster != null) {
                cluster.close();
            }
        }
    }
}
