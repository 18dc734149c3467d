// Wraps a Verilated core as a juggle_model.
#include <new>

#include "Vcore.h"
#include "Vcore__Syms.h"
#include "juggle_model.h"
#include "verilated_model.h"

JUGGLE_VERILATED_ACCESS(Vcore);

namespace {

// Comparing the whole state costs about a cycle, so it is tried only now and then.
constexpr unsigned kCyclesBetweenProbes = 8;

struct Core {
    VerilatedModelOf<Vcore_access> model;
    juggle_socket_inputs inputs{};
    juggle_socket_outputs outputs{};
    unsigned steady_cycles = 0;
    bool at_rest = false;
};

void apply(const juggle_socket_inputs &in, Vcore_access::Pins &pins) {
    pins.resetn = in.resetn;
    pins.s_axi_awaddr = in.addr;
    pins.s_axi_awvalid = in.awvalid;
    pins.s_axi_wdata = in.wdata;
    pins.s_axi_wstrb = in.wstrb;
    pins.s_axi_wvalid = in.wvalid;
    pins.s_axi_bready = in.bready;
    pins.s_axi_araddr = in.addr;
    pins.s_axi_arvalid = in.arvalid;
    pins.s_axi_rready = in.rready;
    pins.s_axis_tdata = in.tdata;
    pins.s_axis_tkeep = in.tkeep;
    pins.s_axis_tlast = in.tlast;
    pins.s_axis_tvalid = in.tvalid;
    pins.m_axis_tready = in.tready;
}

void sample(const Vcore_access::Pins &pins, juggle_socket_outputs &out) {
    out.awready = pins.s_axi_awready;
    out.wready = pins.s_axi_wready;
    out.bresp = pins.s_axi_bresp;
    out.bvalid = pins.s_axi_bvalid;
    out.arready = pins.s_axi_arready;
    out.rdata = pins.s_axi_rdata;
    out.rresp = pins.s_axi_rresp;
    out.rvalid = pins.s_axi_rvalid;
    out.tready = pins.s_axis_tready;
    out.tdata = pins.m_axis_tdata;
    out.tkeep = pins.m_axis_tkeep;
    out.tlast = pins.m_axis_tlast;
    out.tvalid = pins.m_axis_tvalid;
    out.irq = pins.irq;
}

void *create() { return new (std::nothrow) Core; }

void destroy(void *core) { delete static_cast<Core *>(core); }

int cycle(void *opaque, const juggle_socket_inputs *in, juggle_socket_outputs *out) {
    Core &core = *static_cast<Core *>(opaque);
    if (std::memcmp(in, &core.inputs, sizeof *in) != 0) {
        core.inputs = *in;
        core.steady_cycles = 0;
        core.at_rest = false;
        apply(*in, core.model.pins());
    }
    if (!core.at_rest) {
        const bool probing = ++core.steady_cycles % kCyclesBetweenProbes == 0;
        if (probing) core.model.remember_state();
        core.model.settle();
        sample(core.model.pins(), core.outputs);
        core.model.clock_edge();
        core.at_rest = probing && core.model.state_is_as_remembered();
    }
    *out = core.outputs;
    return core.at_rest;
}

}  // namespace

extern "C" __attribute__((visibility("default"))) const juggle_model juggle_model_v1 = {create, destroy, cycle};
