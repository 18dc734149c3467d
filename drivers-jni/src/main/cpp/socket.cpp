#include "socket.h"

namespace {

constexpr uint16_t kFirstIdentityRegister = 0xFFF8;

template <typename Vector>
uint8_t field(Vector vector, int index, unsigned width = 1) {
    return static_cast<uint8_t>(uint64_t{vector} >> index * width & ((1U << width) - 1));
}

template <typename Vector>
void set_field(Vector &vector, int index, uint8_t value, unsigned width = 1) {
    const uint64_t mask = uint64_t{(1U << width) - 1} << index * width;
    vector = static_cast<Vector>((vector & ~mask) | (uint64_t{value} << index * width & mask));
}

}  // namespace

void Socket::begin_rewrite() {
    core_.reset();
    rewriting_ = true;
}

void Socket::finish_rewrite(std::unique_ptr<LoadedCore> core) {
    core_ = std::move(core);
    rewriting_ = answers_wrongly_ = beat_is_offered_ = false;
}

bool Socket::drive(StaticPins &pins, unsigned stall_percent) {
    juggle_socket_outputs out{};
    bool at_rest = false;
    if (rewriting_) {
        out = garbage();
    } else {
        at_rest = run_core(inputs(pins), stall_percent, out);
    }
    if (std::memcmp(&out, &outputs_, sizeof out) != 0) {
        outputs_ = out;
        changed_ = true;
        put(pins);
    }
    return at_rest;
}

bool Socket::run_core(juggle_socket_inputs in, unsigned stall_percent, juggle_socket_outputs &out) {
    if (in.awvalid || in.arvalid || in.tvalid || outputs_.tvalid) {
        if (faults_.strikes(Fault::kHungCore, index_)) {
            core_.reset();
            return false;
        }
        answers_wrongly_ = answers_wrongly_ || faults_.strikes(Fault::kWrongAnswers, index_);
    }

    // A beat that the core has seen may not be taken back, so only a new one is delayed.
    const bool stall_in = !beat_is_offered_ && noise_.chance(stall_percent);
    const bool stall_out = noise_.chance(stall_percent);
    if (stall_in) in.tvalid = 0;
    if (stall_out) in.tready = 0;
    const bool at_rest = core_->cycle(in, out);
    beat_is_offered_ = in.tvalid && !out.tready;
    if (stall_in) out.tready = 0;
    if (stall_out) out.tvalid = 0;

    if (answers_wrongly_) {
        out.tdata ^= 1;
        if (in.addr < kFirstIdentityRegister) out.rdata ^= 1;
    }
    return at_rest;
}

juggle_socket_outputs Socket::garbage() {
    juggle_socket_outputs out{};
    out.tdata = noise_.bits();
    uint64_t bits = noise_.bits();
    const auto next = [&bits](unsigned width) {
        const uint8_t value = field(bits, 0, width);
        bits >>= width;
        return value;
    };
    for (uint8_t *flag : {&out.awready, &out.wready, &out.bvalid, &out.arready, &out.rvalid, &out.tlast, &out.tvalid,
                          &out.tready, &out.irq}) {
        *flag = next(1);
    }
    out.bresp = next(2);
    out.rresp = next(2);
    out.tkeep = next(8);
    out.rdata = static_cast<uint32_t>(bits);
    return out;
}

juggle_socket_inputs Socket::inputs(const StaticPins &pins) const {
    juggle_socket_inputs in{};
    in.resetn = field(pins.core_resetn, index_);
    in.addr = static_cast<uint16_t>(pins.core_addr[index_ / 2] >> index_ % 2 * 16);
    in.awvalid = field(pins.core_awvalid, index_);
    in.wdata = pins.core_wdata[index_];
    in.wstrb = field(pins.core_wstrb, index_, 4);
    in.wvalid = field(pins.core_wvalid, index_);
    in.bready = field(pins.core_bready, index_);
    in.arvalid = field(pins.core_arvalid, index_);
    in.rready = field(pins.core_rready, index_);
    in.tdata = uint64_t{pins.core_in_tdata[2 * index_ + 1]} << 32 | pins.core_in_tdata[2 * index_];
    in.tkeep = field(pins.core_in_tkeep, index_, 8);
    in.tlast = field(pins.core_in_tlast, index_);
    in.tvalid = field(pins.core_in_tvalid, index_);
    in.tready = field(pins.core_out_tready, index_);
    return in;
}

void Socket::put(StaticPins &pins) const {
    set_field(pins.core_awready, index_, outputs_.awready);
    set_field(pins.core_wready, index_, outputs_.wready);
    set_field(pins.core_bresp, index_, outputs_.bresp, 2);
    set_field(pins.core_bvalid, index_, outputs_.bvalid);
    set_field(pins.core_arready, index_, outputs_.arready);
    pins.core_rdata[index_] = outputs_.rdata;
    set_field(pins.core_rresp, index_, outputs_.rresp, 2);
    set_field(pins.core_rvalid, index_, outputs_.rvalid);
    set_field(pins.core_in_tready, index_, outputs_.tready);
    pins.core_out_tdata[2 * index_] = static_cast<uint32_t>(outputs_.tdata);
    pins.core_out_tdata[2 * index_ + 1] = static_cast<uint32_t>(outputs_.tdata >> 32);
    set_field(pins.core_out_tkeep, index_, outputs_.tkeep, 8);
    set_field(pins.core_out_tlast, index_, outputs_.tlast);
    set_field(pins.core_out_tvalid, index_, outputs_.tvalid);
    set_field(pins.core_irq, index_, outputs_.irq);
}
