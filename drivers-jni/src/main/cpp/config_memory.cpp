#include "config_memory.h"

ConfigMemory::ConfigMemory(Floorplan floorplan, std::vector<Socket> &sockets)
    : floorplan_(std::move(floorplan)), sockets_(sockets), frames_(floorplan_.frame_addresses.size()) {}

std::optional<size_t> ConfigMemory::index_of(uint32_t frame_address) const {
    const auto &addresses = floorplan_.frame_addresses;
    const auto found = std::find(addresses.begin(), addresses.end(), frame_address);
    if (found == addresses.end() || frame_address == Floorplan::kPadFrame) return std::nullopt;
    return found - addresses.begin();
}

void ConfigMemory::write(size_t index, const Frame &frame) {
    if (index >= frames_.size()) return;
    frames_[index] = frame;
    for (size_t socket = 0; socket < sockets_.size(); socket++) {
        if (floorplan_.frame_sockets[index] >> socket & 1) sockets_[socket].begin_rewrite();
    }
}

void ConfigMemory::finish(bool succeeded) {
    host_problem_.clear();
    for (size_t socket = 0; socket < sockets_.size(); socket++) {
        if (sockets_[socket].is_being_rewritten()) {
            sockets_[socket].finish_rewrite(succeeded ? LoadedCore::from_frames(words_of(socket), host_problem_)
                                                      : nullptr);
        }
    }
}

std::vector<uint32_t> ConfigMemory::words_of(size_t socket) const {
    std::vector<uint32_t> words;
    for (size_t index = 0; index < frames_.size(); index++) {
        if (floorplan_.frame_sockets[index] >> socket & 1) {
            words.insert(words.end(), frames_[index].begin(), frames_[index].end());
        }
    }
    return words;
}
