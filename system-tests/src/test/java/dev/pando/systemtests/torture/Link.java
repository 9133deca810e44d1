package dev.pando.systemtests.torture;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A TCP proxy that carries one process's connections to one port of another, and can be cut. */
final class Link implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket();
    private final InetSocketAddress target;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private State state = State.WHOLE;

    enum State {
        WHOLE,
        /** Connections are closed, and new ones too. */
        BROKEN,
        /** Nothing passes, and what was sent arrives late, when the link is whole again. */
        SILENT,
        /** Requests arrive, and their replies are held back. */
        WITHOUT_REPLIES
    }

    Link(InetSocketAddress entrance, InetSocketAddress target) throws IOException {
        this.target = target;
        listener.bind(entrance);
        inBackground(this::accept);
    }

    synchronized void set(State next) {
        state = next;
        if (next == State.BROKEN) {
            sockets.forEach(this::drop);
        }
        notifyAll();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        set(State.BROKEN);
    }

    private void accept() {
        try {
            while (true) {
                Socket caller = listener.accept();
                inBackground(() -> connect(caller));
            }
        } catch (IOException closed) {
            set(State.BROKEN);
        }
    }

    private void connect(Socket caller) {
        Socket callee = new Socket();
        sockets.add(caller);
        sockets.add(callee);
        try {
            awaitPassage(/* isReply= */ false);
            callee.connect(target);
        } catch (IOException | InterruptedException unreachable) {
            drop(caller);
            drop(callee);
            return;
        }
        inBackground(() -> carry(callee, caller, /* isReply= */ true));
        carry(caller, callee, /* isReply= */ false);
    }

    private void carry(Socket from, Socket to, boolean isReply) {
        byte[] buffer = new byte[16 * 1024];
        try {
            to.setTcpNoDelay(true);
            InputStream source = from.getInputStream();
            for (int count = source.read(buffer); count >= 0; count = source.read(buffer)) {
                awaitPassage(isReply);
                to.getOutputStream().write(buffer, 0, count);
            }
            // A silent link does not tell of the end either.
            awaitPassage(isReply);
        } catch (IOException | InterruptedException broken) {
            // Closing both ends is how they hear of it.
        } finally {
            drop(from);
            drop(to);
        }
    }

    private synchronized void awaitPassage(boolean isReply) throws IOException, InterruptedException {
        while (state == State.SILENT || (isReply && state == State.WITHOUT_REPLIES)) {
            wait();
        }
        if (state == State.BROKEN) {
            throw new IOException("The link is broken");
        }
    }

    private void drop(Socket socket) {
        sockets.remove(socket);
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "torture-link");
        thread.setDaemon(true);
        thread.start();
    }
}
