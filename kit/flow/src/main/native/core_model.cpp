// Wraps a Verilated core as a juggle_model_2. Whatever the core does ends here, as a message to the board.
#include <strings.h>

#include <cerrno>
#include <memory>
#include <string_view>

#include "Vcore.h"
#include "Vcore__Syms.h"
#include "core_pins.h"
#include "verilated_model.h"

struct Table {
    std::string_view path, content;
};

// What CoreFlow knows of the sources: the files that $readmemh may read, and the places to suspect of a hang.
#if __has_include("core_facts.h")
#include "core_facts.h"
#else
constexpr std::array<Table, 0> kTables{};
constexpr const char *kLoops = "", *kFeedback = "";
#endif

#ifdef JUGGLE_INNER_SIGNALS
#include "core_tracer.h"
#else
struct CoreTracer {
    CoreTracer(Vcore &, const juggle_listener &) {}
    void record(Vcore &) {}
};
#endif

JUGGLE_VERILATED_ACCESS(Vcore);

namespace {

// Comparing the whole state costs about a cycle, so it is tried only now and then.
constexpr unsigned kCyclesBetweenProbes = 8;
// Far more than logic can do in a cycle, and about a second.
constexpr long kRoundsInACycle = 100'000'000;
constexpr int kNanosExponent = -9;

class Core final : private juggle_hooks::Audience {
  public:
    explicit Core(const juggle_listener &listener) : listener_(listener) {
        for (int exponent = model_.context().timeprecision(); exponent < kNanosExponent; exponent++) ticks_ *= 10;
        guarded([this] { model_.initialize(); });
    }

    int cycle(uint64_t now, const juggle_pins_in &in, juggle_pins_out &out) {
        if (std::memcmp(&in, &inputs_, sizeof in) != 0) {
            inputs_ = in;
            steady_cycles_ = 0;
            at_rest_ = false;
            apply(in, model_.pins());
        }
        if (!at_rest_ && !stopped_) guarded([this, now] { step(now); });
        out = stopped_ ? juggle_pins_out{} : outputs_;
        return at_rest_ || stopped_;
    }

    void trace(bool on) {
        guarded([this, on] {
            tracer_.reset();
            if (on) tracer_ = std::make_unique<CoreTracer>(model_.model(), listener_);
        });
        at_rest_ = false;
    }

  private:
    void step(uint64_t now) {
        const bool probing = ++steady_cycles_ % kCyclesBetweenProbes == 0;
        if (probing) model_.remember_state();
        model_.context().time(now * ticks_);
        in_reset_ = !inputs_.socket.resetn;
        model_.settle();
        sample(model_.pins(), outputs_);
        if (tracer_ != nullptr) tracer_->record(model_.model());
        model_.clock_edge();
        at_rest_ = probing && model_.state_is_as_remembered();
    }

    template <typename Work>
    void guarded(Work work) {
        juggle_hooks::audience = this;
        juggle_hooks::rounds_left = kRoundsInACycle;
        try {
            work();
        } catch (const juggle_hooks::Ended &ended) {
            stop(explain(ended.why));
        } catch (const std::exception &failure) {
            stop(failure.what());
        }
    }

    static std::string explain(const std::string &why) {
        if (juggle_hooks::rounds_left < 0) return why + kLoops;
        if (why.find("did not converge") == std::string::npos) return why;
        // Verilator blames the top module.
        return (*kFeedback != 0 ? kFeedback : why.substr(0, why.rfind(": ") + 2)) + "its logic never settles";
    }

    void hear(const char *text) override {
        line_ += text;
        for (size_t end; (end = line_.find('\n')) != std::string::npos; line_.erase(0, end + 1)) {
            last_line_ = line_.substr(0, end);
            listener_.says(listener_.self, last_line_.c_str());
        }
    }

    void hear_stop(const std::string &place, bool is_finish) override {
        // Verilator starts registers at 0 where they are unknown, so in reset an assertion may fail without cause.
        if (in_reset_ && !is_finish) return;
        const size_t assertion = last_line_.find("Assertion failed");
        throw juggle_hooks::Ended{place + (is_finish                        ? "it ran $finish"
                                           : assertion != std::string::npos ? last_line_.substr(assertion)
                                                                            : "it ran $stop")};
    }

    void stop(const std::string &why) {
        if (!stopped_) listener_.stops(listener_.self, why.c_str());
        stopped_ = true;
    }

    const juggle_listener &listener_;
    VerilatedModelOf<Vcore_access> model_;
    std::unique_ptr<CoreTracer> tracer_;
    juggle_pins_in inputs_{};
    juggle_pins_out outputs_{};
    std::string line_, last_line_;
    // Of $time in a cycle.
    uint64_t ticks_ = 10;
    unsigned steady_cycles_ = 0;
    bool at_rest_ = false;
    bool in_reset_ = false;
    bool stopped_ = false;
};

void *create(const juggle_listener *listener) { return new (std::nothrow) Core(*listener); }

void destroy(void *core) { delete static_cast<Core *>(core); }

int cycle(void *core, uint64_t now, const juggle_pins_in *in, juggle_pins_out *out) {
    return static_cast<Core *>(core)->cycle(now, *in, *out);
}

void trace(void *core, int on) { static_cast<Core *>(core)->trace(on != 0); }

// How many whole names two paths share at their ends. Either may be from Windows.
size_t shared_names(std::string_view one, std::string_view other) {
    for (size_t names = 0;; names++) {
        const size_t cut = one.find_last_of("/\\"), other_cut = other.find_last_of("/\\");
        const std::string name(one.substr(cut + 1)), other_name(other.substr(other_cut + 1));
        if (strcasecmp(name.c_str(), other_name.c_str()) != 0) return names;
        if (cut == one.npos || other_cut == other.npos) return names + 1;
        one = one.substr(0, cut);
        other = other.substr(0, other_cut);
    }
}

}  // namespace

// The linker sends the model's calls here, so its only files are the tables that it carries.
extern "C" FILE *__wrap_fopen(const char *path, const char *mode) {
    const Table *best = nullptr;
    size_t most = 0;
    bool is_in_doubt = false;
    for (const Table &table : kTables) {
        if (const size_t names = shared_names(table.path, path); names > most) {
            best = &table;
            most = names;
            is_in_doubt = false;
        } else if (names == most && best != nullptr && table.content != best->content) {
            is_in_doubt = true;
        }
    }
    if (is_in_doubt) throw juggle_hooks::Ended{std::string("several tables could be ") + path + "; remove the others"};
    errno = ENOENT;
    if (best == nullptr || *mode != 'r') return nullptr;
    return fmemopen(const_cast<char *>(best->content.data()), best->content.size(), "r");
}

extern "C" FILE *__wrap_fopen64(const char *path, const char *mode) { return __wrap_fopen(path, mode); }

extern "C" int __wrap_system(const char *) { throw juggle_hooks::Ended{"it ran $system"}; }

extern "C" __attribute__((visibility("default"))) const juggle_model_2 juggle_model_v2 = {
    kHasMemoryPort<Vcore_access::Pins>, create, destroy, cycle, trace};
