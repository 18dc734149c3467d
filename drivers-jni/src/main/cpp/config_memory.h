#ifndef JUGGLE_CONFIG_MEMORY_H
#define JUGGLE_CONFIG_MEMORY_H

#include <array>
#include <optional>

#include "socket.h"

constexpr size_t kFrameWords = 101;
using Frame = std::array<uint32_t, kFrameWords>;

struct Floorplan {
    uint32_t idcode;
    // Every frame address in the order of auto-increment, with kPadFrame at the ends of rows.
    std::vector<uint32_t> frame_addresses;
    // For each frame, a bit for each socket whose region holds it.
    std::vector<uint32_t> frame_sockets;

    static constexpr uint32_t kPadFrame = 0xFFFFFFFF;
};

// The frames of the device. They alone decide what is behind each socket.
class ConfigMemory {
  public:
    ConfigMemory(Floorplan floorplan, std::vector<Socket> &sockets);

    uint32_t idcode() const { return floorplan_.idcode; }

    std::optional<size_t> index_of(uint32_t frame_address) const;

    void write(size_t index, const Frame &frame);

    // Ends a load. After a good one, every region written to starts whatever its frames now hold.
    void finish(bool succeeded);

    // Why this host could not run the core of the last load, or empty.
    const std::string &host_problem() const { return host_problem_; }

  private:
    std::vector<uint32_t> words_of(size_t socket) const;

    const Floorplan floorplan_;
    std::vector<Socket> &sockets_;
    std::vector<Frame> frames_;
    std::string host_problem_;
};

#endif
