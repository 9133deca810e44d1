package dev.pando.query.internal.parser;

import dev.pando.query.internal.syntax.ExpressionNode;
import dev.pando.query.internal.syntax.QualifiedName;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rules that all statements share, over one text. They refer to each other, and meet here. */
final class Grammar {
    final TokenStream tokens;
    final TreeLimits limits;
    final TerminalParser terminals;
    final TypeParser types;
    final ExpressionParser expressions;
    final OperandParser operands;
    final CallParser calls;
    final QueryParser queries;
    final FromParser tables;
    final UnaryOperator<QualifiedName> tableNames;

    private @Nullable String cluster;

    Grammar(SourceText source, UnaryOperator<ExpressionNode> binder, UnaryOperator<QualifiedName> tableNames) {
        this.tableNames = tableNames;
        tokens = new TokenStream(source);
        limits = new TreeLimits(tokens);
        terminals = new TerminalParser(this, binder);
        types = new TypeParser(this);
        expressions = new ExpressionParser(this);
        operands = new OperandParser(this);
        calls = new CallParser(this);
        queries = new QueryParser(this);
        tables = new FromParser(this);
    }

    /** Reads ON CLUSTER, if it is next and the statement has had none. */
    void onCluster() {
        if (cluster == null && tokens.accept("ON CLUSTER")) {
            Token name = tokens.peek();
            cluster = name.kind() == Token.Kind.STRING ? terminals.string() : terminals.name();
            if (cluster.isEmpty()) {
                throw tokens.error(name, "a name cannot be empty");
            }
        }
    }

    /** Reads a table's name and the ON CLUSTER that may follow it. */
    QualifiedName tableOnCluster() {
        QualifiedName table = terminals.qualifiedName();
        onCluster();
        return table;
    }

    @Nullable
    String cluster() {
        return cluster;
    }
}
