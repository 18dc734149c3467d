#include "loaded_core.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <system_error>

namespace {

// The image's header, as org.juggle.bitstreams.virtual.VirtualBitstream writes it.
enum HeaderWord { kMagicWord, kFormatWord, kRegionWords, kPackedBytes, kLibraryBytes, kChecksum, kHeaderWords };
constexpr uint32_t kMagic = 0x4A55474C;
constexpr uint32_t kFormat = 1;
constexpr uint32_t kMaxLibraryBytes = 64U << 20;

std::vector<uint8_t> unpack(const std::vector<uint32_t> &words) {
    if (words.size() <= kHeaderWords || words[kMagicWord] != kMagic || words[kFormatWord] != kFormat ||
        words[kRegionWords] != words.size() || words[kLibraryBytes] > kMaxLibraryBytes) {
        return {};
    }
    const auto *payload = reinterpret_cast<const Bytef *>(words.data() + kHeaderWords);
    const size_t payload_bytes = (words.size() - kHeaderWords) * sizeof(uint32_t);
    // The checksum covers every frame, so a core does not survive a write to any part of its region.
    if (words[kPackedBytes] > payload_bytes || crc32_z(0, payload, payload_bytes) != words[kChecksum]) return {};
    std::vector<uint8_t> library(words[kLibraryBytes]);
    uLongf size = library.size();
    if (uncompress(library.data(), &size, payload, words[kPackedBytes]) != Z_OK || size != library.size()) return {};
    return library;
}

bool write_all(int file, const std::vector<uint8_t> &bytes) {
    for (size_t done = 0; done < bytes.size();) {
        const ssize_t written = write(file, bytes.data() + done, bytes.size() - done);
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) done += static_cast<size_t>(written);
    }
    return true;
}

}  // namespace

std::unique_ptr<LoadedCore> LoadedCore::from_frames(const std::vector<uint32_t> &words, std::string &problem) {
    const std::vector<uint8_t> library = unpack(words);
    if (library.empty()) return nullptr;
    std::unique_ptr<LoadedCore> core(new LoadedCore);
    return core->load(library, problem) ? std::move(core) : nullptr;
}

std::string LoadedCore::path() const { return "/proc/self/fd/" + std::to_string(file_); }

bool LoadedCore::load(const std::vector<uint8_t> &library, std::string &problem) {
    file_ = memfd_create("juggle-core", MFD_CLOEXEC);
    if (file_ < 0 || !write_all(file_, library)) {
        problem = std::generic_category().message(errno);
        return false;
    }
    library_ = dlopen(path().c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library_ != nullptr) model_ = static_cast<const juggle_model *>(dlsym(library_, JUGGLE_MODEL_SYMBOL));
    if (model_ == nullptr) {
        const char *reason = dlerror();
        problem = reason != nullptr ? reason : "it is not a Juggle model";
        return false;
    }
    instance_ = model_->create();
    if (instance_ == nullptr) problem = "out of memory";
    return instance_ != nullptr;
}

LoadedCore::~LoadedCore() {
    if (instance_ != nullptr) model_->destroy(instance_);
    if (library_ != nullptr) {
        dlclose(library_);
        // A library that stays loaded keeps its name, and so must keep the descriptor in that name:
        // the next core to get the same number would otherwise be given this one's code.
        if (void *pinned = dlopen(path().c_str(), RTLD_NOW | RTLD_NOLOAD)) {
            dlclose(pinned);
            return;
        }
    }
    if (file_ >= 0) close(file_);
}
