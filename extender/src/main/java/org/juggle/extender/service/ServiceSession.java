package org.juggle.extender.service;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Declined;
import org.juggle.comodule.values.Copier;
import org.juggle.controller.Side;
import org.juggle.extender.check.CallCopy;
import org.juggle.extender.check.CoreChecker;
import org.juggle.extender.check.Voucher;
import org.juggle.extender.core.CoreUser;
import org.juggle.extender.core.ExportedState;
import org.juggle.extender.core.ReplayedState;
import org.juggle.extender.core.SessionState;
import org.juggle.extender.placement.Placement;
import org.juggle.extender.placement.Routing;
import org.juggle.extender.proxy.Glue;
import org.juggle.extender.proxy.MethodPlan;
import org.juggle.extender.proxy.Router;
import org.juggle.extender.remote.RemoteService;
import org.juggle.extender.stats.ConsumerCalls;
import org.juggle.extender.stats.JavaCounters;
import org.juggle.extender.stats.Totals;
import org.juggle.extender.support.Ticket;
import org.juggle.extender.support.TicketQueue;
import org.osgi.framework.ServiceException;

/** One consumer's view of a service: its proxy, its Java object and its state. */
public final class ServiceSession extends Router {
    static final String STALE = "this reference is stale, as the service has left hardware";

    private static final AtomicLong NUMBERS = new AtomicLong();

    private final AcceleratedService service;
    private final ConsumerCalls consumer;
    private final JavaCounters javaCounters;
    private final Glue glue;
    private final @Nullable Object javaObject;
    private final SessionState state;
    private final Object proxy;
    /** What the consumer holds: the proxy, or a queue before it. */
    private final Object handedOut;
    /** By which the owner of a shared board knows it. */
    private final long number = NUMBERS.incrementAndGet();

    private final CoreUser user = new CoreUser();
    /** By region, as calls in two regions may run at once. */
    private final Map<String, Voucher> vouchers = new ConcurrentHashMap<>();
    /** The calls in hardware. The state is erased when the session is closed and none is left. */
    private final TicketQueue stateUsers = new TicketQueue();

    /** The cell of the thread that called lately. There is none while the service has a region. */
    private volatile long[] quickCell = JavaCounters.noCell();

    ServiceSession(AcceleratedService service, ConsumerCalls consumer, @Nullable Object javaObject) {
        this.service = service;
        this.consumer = consumer;
        this.javaCounters = consumer.java();
        this.glue = service.type().glue();
        this.javaObject = javaObject;
        this.state = service.type().exportsState()
                ? new ExportedState(service.type(), javaObject)
                : new ReplayedState(service.type());

        this.proxy = glue.newProxy(this, javaObject);
        this.handedOut = QueuedCalls.around(proxy, service.type(), service::hasHardware);
    }

    public Object proxy() {
        return handedOut;
    }

    public boolean isClosed() {
        return user.isClosed();
    }

    AcceleratedService service() {
        return service;
    }

    CoreUser user() {
        return user;
    }

    Voucher voucherFor(Placement placement) {
        return vouchers.computeIfAbsent(placement.region().name(), first -> new Voucher(service.type()));
    }

    public long consumerId() {
        return consumer.bundleId();
    }

    ConsumerCalls consumer() {
        return consumer;
    }

    SessionState state() {
        return state;
    }

    /** Calls under way finish, and later ones run in Java. */
    void close() {
        user.close();
        Optional.ofNullable(service.remote()).ifPresent(remote -> remote.close(number));
        eraseStateIfUnused();
    }

    /** Its consumer has closed it, and so needs the state no more. */
    public void forget() {
        if (state instanceof ExportedState exported) {
            synchronized (proxy) {
                exported.forget();
            }
        }
    }

    /** Returns whether the state is still there. Either way the ticket must end, and then be released. */
    boolean retainState(Ticket call) {
        stateUsers.add(call);
        return !isClosed();
    }

    void releaseState(Ticket call) {
        stateUsers.remove(call);
        eraseStateIfUnused();
    }

    private void eraseStateIfUnused() {
        if (isClosed() && stateUsers.isEmpty()) {
            vouchers.values().forEach(Voucher::close);
            state.close();
        }
    }

    @Override
    public boolean enterJavaQuickly(int method, long size) {
        return JavaCounters.countUntimed(quickCell, method, size);
    }

    @Override
    public boolean wantsHardware(int method, long size) {
        return ConsumerRoute.wants(service, consumer, method, size) && !isClosed();
    }

    @Override
    public long enterJava(int method, long size) {
        return javaCounters.enter(method, size);
    }

    @Override
    public void leaveTimedJava(int method, long size, long start) {
        try {
            javaCounters.leaveTimed(method, size, start);
        } catch (VirtualMachineError e) {
            // The call has happened, and must not seem to have failed for the sake of its statistics.
            return;
        }
        // Only now, so that threads which share a session seldom write to it. Set before the check,
        // as a juggle places before it clears: whichever comes second leaves no cell.
        quickCell = javaCounters.cell();
        if (service.hasHardware()) {
            endQuickCalls();
        }
    }

    /** Makes every call ask where it should go. */
    void endQuickCalls() {
        quickCell = JavaCounters.noCell();
    }

    @Override
    public void bringStateToJava() throws Throwable {
        ((ExportedState) state).bringToJava();
    }

    @Override
    public Object currentJavaObject() throws Throwable {
        if (state instanceof ExportedState exported) {
            synchronized (proxy) {
                exported.bringToJava();
            }
        }
        return requireNonNull(javaObject);
    }

    @Override
    public @Nullable Object callSetter(int method, @Nullable Object[] arguments) throws Throwable {
        return asDeclared(method, set(method, arguments));
    }

    private @Nullable Object set(int method, @Nullable Object[] arguments) throws Throwable {
        service.calls().setterCalls().increment();
        ReplayedState replayed = (ReplayedState) state;
        if (javaObject != null) {
            return resultFrom(
                    javaObject,
                    method,
                    replayed.set(method, arguments, () -> glue.invoke(javaObject, method, arguments)));
        }
        requireHardware();
        try {
            return replayed.set(method, arguments, () -> callOwnBoard(method, 0, arguments));
        } catch (Declined e) {
            throw new ServiceException(service.name() + " runs only in hardware, and " + e.getMessage(), e);
        }
    }

    private void requireHardware() {
        if (service.regions().openRouting() == null) {
            requireJava(STALE, null);
        }
    }

    @Override
    public @Nullable Object callHardware(int method, long size, @Nullable Object[] arguments) throws Throwable {
        RemoteService remote = service.remote();
        Object result =
                remote != null ? callRemote(remote, method, size, arguments) : callOwnBoard(method, size, arguments);
        return result == IN_JAVA ? result : asDeclared(method, result);
    }

    private @Nullable Object asDeclared(int method, @Nullable Object result) {
        return service.type().methods().get(method).isAsynchronous()
                ? CompletableFuture.completedFuture(result)
                : result;
    }

    /** For another process, which runs the call itself if this returns {@link #IN_JAVA}. */
    public @Nullable Object callForAGuest(int method, long size, @Nullable Object[] arguments) throws Throwable {
        synchronized (proxy) {
            return wantsHardware(method, size) && service.remote() == null
                    ? callOwnBoard(method, size, arguments)
                    : IN_JAVA;
        }
    }

    private @Nullable Object callRemote(RemoteService remote, int method, long size, @Nullable Object[] arguments)
            throws Throwable {
        Object[] setters = null;
        try {
            long start = System.nanoTime();
            setters = state instanceof ReplayedState replayed ? replayed.toPlain() : null;
            RemoteService.Answer answer = remote.call(number, method, size, arguments, currentJavaObject(), setters);
            if (answer == null) {
                return IN_JAVA;
            }
            consumer.addHardwareCall(method, new Totals(1, size, System.nanoTime() - start, 0));
            return answer.result();
        } catch (Declined e) {
            service.calls().noteDeclined(e);
            return IN_JAVA;
        } finally {
            Copier.erase(setters);
        }
    }

    private @Nullable Object callOwnBoard(int method, long size, @Nullable Object[] arguments) throws Throwable {
        Object result = callInSomeRegion(method, size, arguments);
        while (result == IN_JAVA && javaObject == null) {
            // Its region was being given up.
            requireHardware();
            result = callInSomeRegion(method, size, arguments);
        }
        return result;
    }

    private @Nullable Object callInSomeRegion(int method, long size, @Nullable Object[] arguments) throws Throwable {
        Ticket claim = new Ticket();
        try {
            CoreChecker checker = service.regions().claim(user, claim);
            return checker == null ? IN_JAVA : callIn(checker, method, size, arguments);
        } finally {
            claim.ended = true;
        }
    }

    private @Nullable Object callIn(CoreChecker checker, int method, long size, @Nullable Object[] arguments)
            throws Throwable {
        if (javaObject == null) {
            return new VouchedCall(this, checker, method, size, arguments).run();
        }
        if (!isRoutedToHardware(checker, method, size, arguments)) {
            return IN_JAVA;
        }
        if (!checker.runsBothSides()) {
            return new VouchedCall(this, checker, method, size, arguments).run();
        }
        synchronized (proxy) {
            return new VerifiedCall(this, checker, method, size, arguments).run(javaObject);
        }
    }

    private boolean isRoutedToHardware(CoreChecker checker, int method, long size, @Nullable Object[] arguments) {
        Routing routing = checker.placement().routing();
        int runs = routing.takeCopies(method, size);
        if (runs > 0) {
            checker.timeLater(new CallCopy.Original(user, method, arguments, state::copyOfJava), size, runs);
            return false;
        }
        Side sampled = routing.takeSample(method, size, checker.placement().gate());
        if (sampled == Side.JAVA) {
            javaCounters.timeNext(method, size);
        }
        return sampled == null ? size >= routing.smallestCall() : sampled == Side.FPGA;
    }

    @Nullable
    Object[] argumentsFor(Object target, @Nullable Object[] arguments) {
        @Nullable Object[] given = arguments.clone();
        Arrays.setAll(given, at -> swap(arguments[at], proxy, target));
        return given;
    }

    /** Neither the driver nor the Java object may get past the proxy, if the method's type lets the proxy stand in. */
    @Nullable
    Object resultFrom(Object target, int method, @Nullable Object result) {
        if (result != target) {
            return result;
        }
        MethodPlan plan = service.type().methods().get(method);
        if (plan.isAsynchronous()) {
            return handedOut;
        }
        Class<?> type = plan.method().getReturnType();
        if (type.isInstance(proxy)) {
            return proxy;
        }
        return type.isInstance(javaObject) ? javaObject : result;
    }

    void countFallback(int method) {
        service.calls().fallbacks().increment();
        consumer.addFallback(method);
    }

    /** Throws if there is no Java class to leave a call to. */
    void requireJava(String why, @Nullable Throwable cause) {
        if (javaObject == null) {
            throw new ServiceException(service.name() + " runs only in hardware, and " + why, cause);
        }
    }

    @Override
    public String toString() {
        return service.name() + " for " + consumer.name();
    }
}
