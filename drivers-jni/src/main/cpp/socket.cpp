#include "socket.h"

namespace {

constexpr uint16_t kFirstIdentityRegister = 0xFFF8;
constexpr uint64_t kCyclesOfNoiseInReset = 64;

uint8_t low_bits(uint64_t value, unsigned width) { return static_cast<uint8_t>(value & ((1U << width) - 1)); }

}  // namespace

void Socket::begin_rewrite() {
    core_.reset();
    rewriting_ = true;
    at_rest_ = false;
}

void Socket::finish_rewrite(std::unique_ptr<LoadedCore> core) {
    core_ = std::move(core);
    at_rest_ = rewriting_ = answers_wrongly_ = beat_is_offered_ = false;
    upset_.reset();
    // A waveform cannot declare more once it has begun, so it goes on only with a core like the first.
    is_traced_ = core_ != nullptr && !declarations_.empty() && core_->trace(true) == declarations_;
    if (core_ != nullptr && !is_traced_) core_->trace(false);
}

std::string Socket::trace(bool on) {
    declarations_ = core_ != nullptr ? core_->trace(on) : std::string();
    is_traced_ = !declarations_.empty();
    at_rest_ = false;
    return declarations_;
}

bool Socket::drive( unsigned stall_percent) {
    juggle_pins_out out{};
    bool at_rest = false;
    if (rewriting_) {
        // In reset, where the proofs say that nothing passes, the noise is slower, and the tiles sleep in between.
        if (now_ % kCyclesOfNoiseInReset != 0 && !design_.streams(index_).core_resetn) return false;
        out = garbage();
    } else {
        at_rest = run_core(inputs(), stall_percent, out);
    }
    if (std::memcmp(&out.socket, &outputs_.socket, sizeof out.socket) != 0) {
        outputs_.socket = out.socket;
        put(design_.streams(index_));
        design_.stir_streams(index_);
    }
    if (std::memcmp(&out.memory, &outputs_.memory, sizeof out.memory) != 0) {
        outputs_.memory = out.memory;
        put_memory(design_.guard(index_));
        design_.stir_guard(index_);
    }
    return at_rest;
}

bool Socket::run_core(juggle_pins_in all_in, unsigned stall_percent, juggle_pins_out &all_out) {
    juggle_socket_inputs &in = all_in.socket;
    juggle_socket_outputs &out = all_out.socket;
    if (in.awvalid || in.arvalid || in.tvalid || outputs_.socket.tvalid || all_in.memory.rvalid) {
        if (faults_.strikes(Fault::kHungCore, index_)) {
            core_.reset();
            return false;
        }
        answers_wrongly_ = answers_wrongly_ || faults_.strikes(Fault::kWrongAnswers, index_);
        if (faults_.strikes(Fault::kUpsetBit, index_)) upset_.emplace(noise_);
    }
    // On the way in, so that it also spoils a core that answers a stream only with a hash.
    if (upset_) {
        upset_->spoil(in.tdata);
        upset_->spoil(all_in.memory.rdata);
    }

    // A beat that the core has seen may not be taken back, so only a new one is delayed.
    const bool stall_in = !beat_is_offered_ && noise_.chance(stall_percent);
    const bool stall_out = noise_.chance(stall_percent);
    if (stall_in) in.tvalid = 0;
    if (stall_out) in.tready = 0;
    const bool at_rest = core_->cycle(now_, all_in, all_out);
    beat_is_offered_ = in.tvalid && !out.tready;
    if (stall_in) out.tready = 0;
    if (stall_out) out.tvalid = 0;

    if (answers_wrongly_) {
        out.tdata ^= 1;
        all_out.memory.wdata ^= 1;
        if (in.addr < kFirstIdentityRegister) out.rdata ^= 1;
    }
    if (upset_ && in.addr < kFirstIdentityRegister) upset_->spoil(out.rdata);
    return at_rest;
}

juggle_pins_out Socket::garbage() {
    juggle_pins_out all{};
    juggle_socket_outputs &out = all.socket;
    out.tdata = noise_.bits();
    uint64_t bits = noise_.bits();
    const auto next = [&bits](unsigned width) {
        const uint8_t value = low_bits(bits, width);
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
    // The memory port gets the same noise. Its fields are cut to their widths when they are put.
    std::memcpy(&all.memory, &out, sizeof out);
    all.memory.awvalid = out.tvalid;
    all.memory.wvalid = out.tready;
    all.memory.wstrb = out.tkeep;
    return all;
}

juggle_pins_in Socket::inputs() const {
    const StreamPins &pins = design_.streams(index_);
    juggle_pins_in all{};
    juggle_socket_inputs &in = all.socket;
    in.resetn = pins.core_resetn;
    in.addr = pins.core_addr;
    in.awvalid = pins.core_awvalid;
    in.wdata = pins.core_wdata;
    in.wstrb = pins.core_wstrb;
    in.wvalid = pins.core_wvalid;
    in.bready = pins.core_bready;
    in.arvalid = pins.core_arvalid;
    in.rready = pins.core_rready;
    in.tdata = pins.core_in_tdata;
    in.tkeep = pins.core_in_tkeep;
    in.tlast = pins.core_in_tlast;
    in.tvalid = pins.core_in_tvalid;
    in.tready = pins.core_out_tready;
    if (core_ == nullptr || !core_->has_memory_port()) return all;
    const GuardPins &guard = design_.guard(index_);
    all.memory.rdata = guard.core_m_rdata;
    all.memory.arready = guard.core_m_arready;
    all.memory.rlast = guard.core_m_rlast;
    all.memory.rvalid = guard.core_m_rvalid;
    all.memory.awready = guard.core_m_awready;
    all.memory.wready = guard.core_m_wready;
    all.memory.bvalid = guard.core_m_bvalid;
    return all;
}

void Socket::put(StreamPins &pins) const {
    const juggle_socket_outputs &out = outputs_.socket;
    pins.core_awready = low_bits(out.awready, 1);
    pins.core_wready = low_bits(out.wready, 1);
    pins.core_bresp = low_bits(out.bresp, 2);
    pins.core_bvalid = low_bits(out.bvalid, 1);
    pins.core_arready = low_bits(out.arready, 1);
    pins.core_rdata = out.rdata;
    pins.core_rresp = low_bits(out.rresp, 2);
    pins.core_rvalid = low_bits(out.rvalid, 1);
    pins.core_in_tready = low_bits(out.tready, 1);
    pins.core_out_tdata = out.tdata;
    pins.core_out_tkeep = out.tkeep;
    pins.core_out_tlast = low_bits(out.tlast, 1);
    pins.core_out_tvalid = low_bits(out.tvalid, 1);
    pins.core_irq = low_bits(out.irq, 1);
}

void Socket::put_memory(GuardPins &pins) const {
    const juggle_memory_outputs &out = outputs_.memory;
    pins.core_m_araddr = out.araddr;
    pins.core_m_arlen = out.arlen;
    pins.core_m_arsize = low_bits(out.arsize, 3);
    pins.core_m_arburst = low_bits(out.arburst, 2);
    pins.core_m_arvalid = low_bits(out.arvalid, 1);
    pins.core_m_rready = low_bits(out.rready, 1);
    pins.core_m_awaddr = out.awaddr;
    pins.core_m_awlen = out.awlen;
    pins.core_m_awsize = low_bits(out.awsize, 3);
    pins.core_m_awburst = low_bits(out.awburst, 2);
    pins.core_m_awvalid = low_bits(out.awvalid, 1);
    pins.core_m_wdata = out.wdata;
    pins.core_m_wstrb = out.wstrb;
    pins.core_m_wlast = low_bits(out.wlast, 1);
    pins.core_m_wvalid = low_bits(out.wvalid, 1);
    pins.core_m_bready = low_bits(out.bready, 1);
}
