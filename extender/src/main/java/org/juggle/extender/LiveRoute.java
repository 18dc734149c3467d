package org.juggle.extender;

import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Route;
import org.juggle.controller.Side;
import org.juggle.extender.placement.Routing;
import org.juggle.extender.remote.RemoteService;
import org.juggle.extender.service.AcceleratedService;

/** Reads a service's placement anew at each question. */
record LiveRoute(AcceleratedService service) implements Route {
    @Override
    public Side side() {
        return service.regions().isEmpty() && smallestCall() == JuggleRequest.NO_CALLS ? Side.JAVA : Side.FPGA;
    }

    @Override
    public long smallestCall() {
        Routing routing = service.regions().routing();
        RemoteService remote = service.remote();
        if (remote != null) {
            return remote.smallestCall();
        }
        return routing == null ? JuggleRequest.NO_CALLS : routing.smallestCall();
    }
}
