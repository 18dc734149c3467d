#include "waveform.h"

#include <fcntl.h>
#include <unistd.h>

#include <cinttypes>
#include <filesystem>
#include <sstream>

std::unique_ptr<Waveform> Waveform::create(const char *path, const StaticDesign &design, std::vector<Socket> &sockets,
                                           const std::vector<std::string> &socket_names) {
    // For its owner only: keys cross these wires. An old file goes first, as others may read it or have it open.
    std::error_code absent;
    const std::filesystem::path old = std::filesystem::canonical(path, absent);
    const bool replaces = std::filesystem::is_regular_file(old, absent);
    if (replaces && (access(old.c_str(), W_OK) != 0 || unlink(old.c_str()) != 0)) return nullptr;
    const int flags = O_WRONLY | O_CREAT | O_CLOEXEC | (replaces ? O_EXCL : 0);
    const int descriptor = open(replaces ? old.c_str() : path, flags, 0600);
    if (descriptor < 0) return nullptr;
    FILE *file = fdopen(descriptor, "w");
    if (file == nullptr) {
        close(descriptor);
        return nullptr;
    }
    return std::unique_ptr<Waveform>(new Waveform(file, design, sockets, socket_names));
}

Waveform::Waveform(FILE *file, const StaticDesign &design, std::vector<Socket> &sockets,
                   const std::vector<std::string> &socket_names)
    : file_(file), design_(design), sockets_(sockets) {
    std::fputs("$comment Simulated by Juggle's virtual board $end\n$timescale 1ns $end\n", file_);
    std::fputs("$scope module board $end\n$var wire 1 c clk $end\n", file_);
    declare_ports();
    for (size_t i = 0; i < socket_names.size() && i < kSockets; i++) {
        std::fprintf(file_, "$scope module %s $end\n", socket_names[i].c_str());
        declare_socket(inputs_[i].socket, outputs_[i].socket);
        declare_memory(inputs_[i].memory, outputs_[i].memory);
        copy_from_core(i, sockets[i].trace(true));
        std::fputs("$upscope $end\n", file_);
    }
    std::fputs("$upscope $end\n$enddefinitions $end\n", file_);
}

Waveform::~Waveform() {
    for (Socket &socket : sockets_) socket.trace(false);
    std::fclose(file_);
}

// Keeps the scopes, variables and changes of a core's own VCD text, and puts the socket's number before each code.
void Waveform::copy_from_core(size_t socket, const std::string &text) {
    if (text.empty()) return;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines >> std::ws, line);) {
        size_t code = std::string::npos;
        if (line.rfind("$var", 0) == 0) {
            code = 0;
            for (int word = 0; word < 3; word++) code = line.find_first_not_of(' ', line.find(' ', code));
        } else if (line[0] == 'b' || line[0] == 'r') {
            code = line.find(' ') + 1;
        } else if (line[0] == '0' || line[0] == '1') {
            code = 1;
        } else if (line.rfind("$scope", 0) != 0 && line.rfind("$upscope", 0) != 0) {
            continue;
        }
        if (code <= line.size()) line.insert(code, "k" + std::to_string(socket));
        std::fprintf(file_, "%s\n", line.c_str());
    }
}

template <typename Value>
void Waveform::declare(const char *name, unsigned width, const Value &source) {
    std::fprintf(file_, "$var wire %u s%zu %s $end\n", width, signals_.size(), name);
    signals_.push_back({&source, sizeof source, 0});
}

void Waveform::declare_ports() {
    const RegisterPins &cpu = design_.cpu_port();
    const MemoryPins &memory = design_.memory_port();
    const PortPins &icap = design_.icap();
#define PORT(pins, name, width) declare(#name, width, pins.name)
    PORT(cpu, s_axi_awaddr, 21), PORT(cpu, s_axi_awvalid, 1), PORT(cpu, s_axi_awready, 1), PORT(cpu, s_axi_wdata, 32);
    PORT(cpu, s_axi_bresp, 2), PORT(cpu, s_axi_bvalid, 1);
    PORT(cpu, s_axi_araddr, 21), PORT(cpu, s_axi_arvalid, 1), PORT(cpu, s_axi_arready, 1);
    PORT(cpu, s_axi_rdata, 32), PORT(cpu, s_axi_rresp, 2), PORT(cpu, s_axi_rvalid, 1);
    PORT(memory, m_axi_araddr, 32), PORT(memory, m_axi_arlen, 4);
    PORT(memory, m_axi_arvalid, 1), PORT(memory, m_axi_arready, 1);
    PORT(memory, m_axi_rid, 4), PORT(memory, m_axi_rresp, 2), PORT(memory, m_axi_rvalid, 1);
    PORT(memory, m_axi_awaddr, 32), PORT(memory, m_axi_awlen, 4);
    PORT(memory, m_axi_awvalid, 1), PORT(memory, m_axi_awready, 1);
    PORT(memory, m_axi_wvalid, 1), PORT(memory, m_axi_wready, 1);
    PORT(memory, m_axi_bresp, 2), PORT(memory, m_axi_bvalid, 1);
    PORT(icap, icap_csib, 1), PORT(icap, icap_rdwrb, 1), PORT(icap, icap_i, 32);
    PORT(icap, icap_o, 32), PORT(icap, icap_avail, 1);
#undef PORT
    declare("dma_irq", kDmaLines, dma_lines_), declare("socket_irq", kSockets, socket_lines_);
}

void Waveform::declare_socket(const juggle_socket_inputs &in, const juggle_socket_outputs &out) {
    declare("resetn", 1, in.resetn), declare("s_axi_addr", 16, in.addr);
    declare("s_axi_awvalid", 1, in.awvalid), declare("s_axi_awready", 1, out.awready);
    declare("s_axi_wdata", 32, in.wdata), declare("s_axi_wvalid", 1, in.wvalid), declare("s_axi_wready", 1, out.wready);
    declare("s_axi_bresp", 2, out.bresp), declare("s_axi_bvalid", 1, out.bvalid), declare("s_axi_bready", 1, in.bready);
    declare("s_axi_arvalid", 1, in.arvalid), declare("s_axi_arready", 1, out.arready);
    declare("s_axi_rdata", 32, out.rdata), declare("s_axi_rresp", 2, out.rresp);
    declare("s_axi_rvalid", 1, out.rvalid), declare("s_axi_rready", 1, in.rready);
    declare("s_axis_tdata", 64, in.tdata), declare("s_axis_tkeep", 8, in.tkeep), declare("s_axis_tlast", 1, in.tlast);
    declare("s_axis_tvalid", 1, in.tvalid), declare("s_axis_tready", 1, out.tready);
    declare("m_axis_tdata", 64, out.tdata), declare("m_axis_tkeep", 8, out.tkeep);
    declare("m_axis_tlast", 1, out.tlast), declare("m_axis_tvalid", 1, out.tvalid);
    declare("m_axis_tready", 1, in.tready), declare("irq", 1, out.irq);
}

void Waveform::declare_memory(const juggle_memory_inputs &in, const juggle_memory_outputs &out) {
#define PORT(side, name, width) declare("m_axi_" #name, width, side.name)
    PORT(out, araddr, 32); PORT(out, arlen, 8); PORT(out, arsize, 3); PORT(out, arburst, 2); PORT(out, arvalid, 1);
    PORT(in, arready, 1); PORT(in, rdata, 64); PORT(in, rlast, 1); PORT(in, rvalid, 1); PORT(out, rready, 1);
    PORT(out, awaddr, 32); PORT(out, awlen, 8); PORT(out, awsize, 3); PORT(out, awburst, 2); PORT(out, awvalid, 1);
    PORT(in, awready, 1); PORT(out, wdata, 64); PORT(out, wstrb, 8); PORT(out, wlast, 1); PORT(out, wvalid, 1);
    PORT(in, wready, 1); PORT(in, bvalid, 1); PORT(out, bready, 1);
#undef PORT
}

void Waveform::record(uint64_t cycle) {
    for (int i = 0; i < kSockets; i++) {
        inputs_[i] = sockets_[i].inputs();
        outputs_[i] = sockets_[i].outputs();
    }
    dma_lines_ = design_.interrupts() & ((1U << kDmaLines) - 1);
    socket_lines_ = static_cast<uint8_t>(design_.interrupts() >> kDmaLines);
    std::fprintf(file_, "#%" PRIu64 "\n1c\n", 10 * cycle);
    for (size_t i = 0; i < signals_.size(); i++) {
        uint64_t value = 0;
        std::memcpy(&value, signals_[i].source, signals_[i].bytes);
        if (value == signals_[i].value && !is_first_) continue;
        signals_[i].value = value;
        char digits[65] = {};
        char *first = digits + 64;
        do {
            *--first = value & 1 ? '1' : '0';
        } while ((value >>= 1) != 0);
        std::fprintf(file_, "b%s s%zu\n", first, i);
    }
    for (size_t i = 0; i < sockets_.size(); i++) copy_from_core(i, sockets_[i].take_trace());
    std::fprintf(file_, "#%" PRIu64 "\n0c\n", 10 * cycle + 5);
    is_first_ = false;
}
