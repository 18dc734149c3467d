// The natives of org.juggle.board.virtual.Simulator. The Java side keeps the pointer alive.
#include <jni.h>

#include <cerrno>
#include <sstream>
#include <system_error>

#include "virtual_bus.h"

#define NATIVE(type, name, ...)                                                       \
    extern "C" JNIEXPORT type JNICALL Java_org_juggle_board_virtual_Simulator_##name( \
        [[maybe_unused]] JNIEnv *env, jclass, __VA_ARGS__)

namespace {

VirtualBus &bus_of(jlong handle) { return *static_cast<VirtualBus *>(reinterpret_cast<juggle_bus *>(handle)); }

std::vector<uint32_t> words_of(JNIEnv *env, jintArray array) {
    std::vector<uint32_t> words(env->GetArrayLength(array));
    env->GetIntArrayRegion(array, 0, static_cast<jsize>(words.size()), reinterpret_cast<jint *>(words.data()));
    return words;
}

std::string text_of(JNIEnv *env, jbyteArray array) {
    std::string text(env->GetArrayLength(array), '\0');
    env->GetByteArrayRegion(array, 0, static_cast<jsize>(text.size()), reinterpret_cast<jbyte *>(text.data()));
    return text;
}

jstring problem_or_null(JNIEnv *env, const std::string &problem) {
    return problem.empty() ? nullptr : env->NewStringUTF(problem.c_str());
}

void throw_fault(JNIEnv *env, const char *message) {
    if (env->ExceptionCheck()) return;
    if (jclass fault = env->FindClass("org/juggle/comodule/HardwareFault")) env->ThrowNew(fault, message);
}

// A C++ exception that reached the JVM would abort it, so each becomes a HardwareFault.
template <typename Body>
auto guarded(JNIEnv *env, Body body) noexcept -> decltype(body()) {
    try {
        return body();
    } catch (const std::bad_alloc &) {
        throw_fault(env, "the simulator is out of memory");
    } catch (...) {
        throw_fault(env, "the simulator threw an exception");
    }
    return decltype(body())();
}

template <typename Action>
auto with_fabric(JNIEnv *env, jlong bus, Action action) {
    return guarded(env, [&] { return bus_of(bus).with_fabric(action); });
}

}  // namespace

NATIVE(jlong, create, jint idcode, jintArray frame_addresses, jintArray frame_sockets, jlong seed) {
    return guarded(env, [&] {
        Floorplan floorplan{static_cast<uint32_t>(idcode), words_of(env, frame_addresses),
                            words_of(env, frame_sockets)};
        juggle_bus *bus = new VirtualBus(std::move(floorplan), static_cast<uint64_t>(seed));
        return reinterpret_cast<jlong>(bus);
    });
}

NATIVE(void, destroy, jlong bus) { delete &bus_of(bus); }

NATIVE(jlong, allocate, jint bytes) {
    return reinterpret_cast<jlong>(std::aligned_alloc(Memory::kLineBytes, static_cast<size_t>(bytes)));
}

NATIVE(void, free, jlong memory) { std::free(reinterpret_cast<void *>(memory)); }

NATIVE(jlong, attach, jlong bus, jlong memory, jint bytes) {
    return with_fabric(env, bus, [&](Fabric &fabric) {
        return static_cast<jlong>(fabric.memory().attach(reinterpret_cast<uint8_t *>(memory), bytes));
    });
}

NATIVE(void, arm, jlong bus, jint fault, jint socket, jlong after_cycles) {
    with_fabric(env, bus, [&](Fabric &fabric) {
        fabric.faults().arm(static_cast<Fault>(fault), socket, static_cast<uint64_t>(after_cycles));
    });
}

NATIVE(jint, disarm, jlong bus) {
    return guarded(env, [&] { return bus_of(bus).clear_faults(); });
}

NATIVE(jintArray, armed, jlong bus) {
    return guarded(env, [&] {
        const auto pairs = bus_of(bus).with_fabric([](Fabric &fabric) { return fabric.faults().waiting(); });
        const auto length = static_cast<jsize>(pairs.size());
        const jintArray array = env->NewIntArray(length);
        if (array != nullptr && length != 0) env->SetIntArrayRegion(array, 0, length, pairs.data());
        return array;
    });
}

NATIVE(jlong, threadNanos, jlong bus) { return static_cast<jlong>(bus_of(bus).thread_nanos()); }

NATIVE(void, keepPace, jlong bus) { bus_of(bus).keep_pace(); }

NATIVE(void, stall, jlong bus, jint percent) {
    with_fabric(env, bus, [&](Fabric &fabric) { fabric.set_stall_percent(static_cast<unsigned>(percent)); });
}

NATIVE(jstring, hostProblem, jlong bus) {
    return problem_or_null(env, with_fabric(env, bus, [](Fabric &fabric) { return fabric.host_problem(); }));
}

NATIVE(jbyteArray, whyStopped, jlong bus, jint socket) {
    // As bytes, since a core's own message may be no UTF-8.
    const std::string why = with_fabric(env, bus, [&](Fabric &fabric) {
        return fabric.has_stopped(socket) ? fabric.socket(socket).why_stopped() : std::string();
    });
    jbyteArray bytes = env->ExceptionCheck() ? nullptr : env->NewByteArray(static_cast<jsize>(why.size()));
    if (bytes != nullptr) {
        env->SetByteArrayRegion(bytes, 0, static_cast<jsize>(why.size()), reinterpret_cast<const jbyte *>(why.data()));
    }
    return bytes;
}

NATIVE(jstring, beginWaveform, jlong bus, jbyteArray path, jbyteArray socket_names) {
    return guarded(env, [&] {
        std::vector<std::string> names;
        std::istringstream words(text_of(env, socket_names));
        for (std::string name; words >> name;) names.push_back(name);
        const std::string file = text_of(env, path);
        return problem_or_null(env, bus_of(bus).with_fabric([&](Fabric &fabric) {
            return fabric.record_waveform(file.c_str(), names) ? std::string() : std::generic_category().message(errno);
        }));
    });
}

NATIVE(void, endWaveform, jlong bus) {
    with_fabric(env, bus, [](Fabric &fabric) { fabric.end_waveform(); });
}
