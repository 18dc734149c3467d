// Copies between the board's structs and a Verilated core's ports.
#ifndef JUGGLE_CORE_PINS_H
#define JUGGLE_CORE_PINS_H

#include <type_traits>

#include "juggle_model.h"

template <typename Pins, typename = void>
constexpr bool kHasMemoryPort = false;

template <typename Pins>
constexpr bool kHasMemoryPort<Pins, std::void_t<decltype(Pins::m_axi_arvalid)>> = true;

template <typename Pins>
void apply(const juggle_pins_in &all, Pins &pins) {
    const juggle_socket_inputs &in = all.socket;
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
    if constexpr (kHasMemoryPort<Pins>) {
        pins.m_axi_arready = all.memory.arready;
        pins.m_axi_rdata = all.memory.rdata;
        pins.m_axi_rlast = all.memory.rlast;
        pins.m_axi_rvalid = all.memory.rvalid;
        pins.m_axi_awready = all.memory.awready;
        pins.m_axi_wready = all.memory.wready;
        pins.m_axi_bvalid = all.memory.bvalid;
    }
}

template <typename Pins>
void sample(const Pins &pins, juggle_pins_out &all) {
    juggle_socket_outputs &out = all.socket;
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
    if constexpr (kHasMemoryPort<Pins>) {
        all.memory.araddr = pins.m_axi_araddr;
        all.memory.arlen = pins.m_axi_arlen;
        all.memory.arsize = pins.m_axi_arsize;
        all.memory.arburst = pins.m_axi_arburst;
        all.memory.arvalid = pins.m_axi_arvalid;
        all.memory.rready = pins.m_axi_rready;
        all.memory.awaddr = pins.m_axi_awaddr;
        all.memory.awlen = pins.m_axi_awlen;
        all.memory.awsize = pins.m_axi_awsize;
        all.memory.awburst = pins.m_axi_awburst;
        all.memory.awvalid = pins.m_axi_awvalid;
        all.memory.wdata = pins.m_axi_wdata;
        all.memory.wstrb = pins.m_axi_wstrb;
        all.memory.wlast = pins.m_axi_wlast;
        all.memory.wvalid = pins.m_axi_wvalid;
        all.memory.bready = pins.m_axi_bready;
    }
}

#endif
