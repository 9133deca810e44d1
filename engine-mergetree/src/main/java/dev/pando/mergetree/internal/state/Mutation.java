package dev.pando.mergetree.internal.state;

import dev.pando.core.internal.binary.ByteReader;
import dev.pando.core.internal.binary.ByteWriter;
import dev.pando.core.internal.definition.ColumnAssignment;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Commands that rewrite the parts which exist when they are given.
 *
 * @param commands applied in order, each seeing the result of the one before
 * @param schemaVersion the definition whose column names the commands use, and whose columns the result has
 * @param madeAt the value of {@code now()} in the commands
 * @param partitionId the only partition to rewrite, if there is one
 * @param text the commands as SQL, to show to users
 */
public record Mutation(
        List<Command> commands, long schemaVersion, Instant madeAt, Optional<String> partitionId, String text) {
    public Mutation {
        commands = List.copyOf(commands);
    }

    /** Returns this without the commands that leave a part alone because it has their column. */
    public Mutation forPartWith(Predicate<String> hasColumn) {
        return new Mutation(
                commands.stream()
                        .filter(command -> !(command instanceof Reset reset
                                && reset.onlyIfAbsent()
                                && hasColumn.test(reset.column())))
                        .toList(),
                schemaVersion,
                madeAt,
                partitionId,
                text);
    }

    /** One step of a mutation. Its expressions are canonical SQL, with no subquery and nothing random. */
    public sealed interface Command {}

    /** Assigns to the rows that match. Every value is computed from the row as it was before this command. */
    public record Update(List<ColumnAssignment> assignments, String condition) implements Command {
        public Update {
            assignments = List.copyOf(assignments);
        }
    }

    /** Removes the rows that match. */
    public record Delete(String condition) implements Command {}

    /**
     * Gives a column its default, as CLEAR COLUMN and MATERIALIZE COLUMN do.
     *
     * @param onlyIfAbsent whether to leave alone the parts that were written with the column
     */
    public record Reset(String column, boolean onlyIfAbsent) implements Command {}

    /** Builds a skip index in the parts that lack it. */
    public record BuildIndex(String index) implements Command {}

    /** Applies the table's TTLs. It is its mutation's only command. */
    public record Expire() implements Command {}

    static Mutation read(ByteReader in) {
        return new Mutation(
                in.readList(() -> readCommand(in)),
                in.readVarLong(),
                in.readInstant(),
                in.readOptional(in::readString),
                in.readString());
    }

    void write(ByteWriter out) {
        out.writeList(commands, command -> writeCommand(out, command));
        out.writeVarLong(schemaVersion);
        out.writeInstant(madeAt);
        out.writeOptional(partitionId, out::writeString);
        out.writeString(text);
    }

    private static Command readCommand(ByteReader in) {
        String kind = in.readString();
        return switch (kind) {
            case "update" -> new Update(in.readList(() -> ColumnAssignment.read(in)), in.readString());
            case "delete" -> new Delete(in.readString());
            case "reset" -> new Reset(in.readString(), in.readBoolean());
            case "build-index" -> new BuildIndex(in.readString());
            case "expire" -> new Expire();
            default -> throw ByteReader.unknownKind("mutation command", kind);
        };
    }

    private static void writeCommand(ByteWriter out, Command command) {
        if (command instanceof Update update) {
            out.writeString("update");
            out.writeList(update.assignments(), assignment -> assignment.write(out));
            out.writeString(update.condition());
        } else if (command instanceof Delete delete) {
            out.writeString("delete");
            out.writeString(delete.condition());
        } else if (command instanceof Reset reset) {
            out.writeString("reset");
            out.writeString(reset.column());
            out.writeBoolean(reset.onlyIfAbsent());
        } else if (command instanceof BuildIndex build) {
            out.writeString("build-index");
            out.writeString(build.index());
        } else {
            out.writeString("expire");
        }
    }
}
