package dev.pando.testkit.internal.seam.network;

import static java.util.Objects.requireNonNull;

import dev.pando.core.Address;
import dev.pando.core.ErrorCode;
import dev.pando.core.PandoException;
import dev.pando.core.internal.failure.Failures;
import dev.pando.core.internal.seam.Registration;
import dev.pando.core.internal.seam.Transport;
import dev.pando.testkit.internal.seam.network.SimulatedNetwork.Call;
import dev.pando.testkit.internal.seam.network.SimulatedNetwork.Fault;
import dev.pando.testkit.internal.seam.scheduler.Latency;
import dev.pando.testkit.internal.seam.scheduler.SimulatedProcess;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jetty.server.Handler;

/** One process's end of the network. */
final class Endpoint implements Transport {
    /** How long after its caller gave up a late request may arrive. */
    private static final Latency LATENESS = new Latency(Duration.ZERO, Duration.ofSeconds(2));

    private final SimulatedNetwork network;
    private final SimulatedProcess process;
    private final Address address;
    private final Map<String, Handler> handlers = new HashMap<>();
    private final Set<ReplySender> answering = new LinkedHashSet<>();

    Endpoint(SimulatedNetwork network, SimulatedProcess process, Address address) {
        this.network = network;
        this.process = process;
        this.address = address;
        process.whenKilled(() -> answering.forEach(ReplySender::breakOff));
    }

    @Override
    public Optional<Address> localAddress() {
        return Optional.of(address);
    }

    @Override
    public InputStream call(Address peer, String route, byte[] request, Duration timeout) {
        process.step("call", route + " at " + peer);
        Call call = new Call(address, peer, route);
        Fault fault = network.faultOf(call);
        ReplyStream reply = new ReplyStream(process, call, timeout);
        ReplySender sender = new ReplySender(network, call, fault, reply);
        byte[] sent = request.clone();
        Runnable arrival = () -> arrive(call, sent, sender);
        if (fault != Fault.NONE) {
            network.simulation().note(process.name(), fault.name(), route);
        }
        if (fault == Fault.LOST_REQUEST) {
            sender.lose();
        } else if (fault == Fault.LATE_REQUEST) {
            sender.breakOff();
            reply.whenClosed(() -> network.simulation().after(LATENESS.draw(network.random()), arrival));
        } else {
            network.simulation().after(network.delay(), arrival);
        }
        reply.awaitStart();
        return reply;
    }

    @Override
    public Registration serve(String route, Handler handler) {
        process.step("serve", route);
        if (handlers.putIfAbsent(route, handler) != null) {
            throw new PandoException(ErrorCode.LOGICAL_ERROR, "The route %s has a handler".formatted(route));
        }
        return () -> handlers.remove(route, handler);
    }

    private void arrive(Call call, byte[] request, ReplySender sender) {
        if (network.isCut(call.from(), call.to())) {
            sender.lose();
            return;
        }
        network.listenerAt(call.to())
                .filter(callee -> callee.handlers.containsKey(call.route()))
                .ifPresentOrElse(
                        callee -> callee.answer(call.route(), request, sender),
                        () -> sender.fail(new PandoException(
                                ErrorCode.ALL_CONNECTION_TRIES_FAILED,
                                "Nothing serves %s at %s".formatted(call.route(), call.to()))));
    }

    private void answer(String route, byte[] request, ReplySender sender) {
        Handler handler = requireNonNull(handlers.get(route));
        answering.add(sender);
        process.spawn(route, () -> {
            try {
                process.step("handle", route);
                handler.handle(request, sender);
                sender.finish();
            } catch (IOException callerIsGone) {
                sender.breakOff();
            } catch (RuntimeException | Error e) {
                sender.fail(Failures.asError(e));
            } finally {
                answering.remove(sender);
            }
        });
    }
}
