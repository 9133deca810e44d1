package dev.pando.query.internal.parser;

import dev.pando.query.internal.syntax.PartitionNode;
import dev.pando.query.internal.syntax.PartitionNode.AllPartitions;
import dev.pando.query.internal.syntax.PartitionNode.ById;
import dev.pando.query.internal.syntax.PartitionNode.ByValue;
import dev.pando.query.internal.syntax.PartitionNode.SinglePart;
import org.jspecify.annotations.Nullable;

/** The ways to name a partition or a part. */
final class PartitionParser {
    private final Grammar grammar;
    private final TokenStream tokens;

    PartitionParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
    }

    PartitionNode partition() {
        tokens.expect("PARTITION");
        if (tokens.skip("ALL")) {
            return new AllPartitions();
        }
        if (tokens.at("ID ?")
                || tokens.at("ID {")
                || (tokens.at("ID") && tokens.peek(1).kind() == Token.Kind.STRING)) {
            tokens.expect("ID");
            return new ById(grammar.terminals.string());
        }
        return new ByValue(grammar.expressions.expression());
    }

    PartitionNode partitionOrPart() {
        return tokens.accept("PART") ? new SinglePart(grammar.terminals.string()) : partition();
    }

    /** Reads {@code IN PARTITION ...}, if it is next. */
    @Nullable
    PartitionNode in() {
        return tokens.at("IN PARTITION") && tokens.skip("IN") ? partition() : null;
    }
}
