#include "simulation_hooks.h"

#include <verilated.h>

#include <cstdarg>

namespace juggle_hooks {

Audience *audience = nullptr;
long rounds_left = 0;

void end_endless_loop() { throw Ended{"a loop never ends"}; }

int print(const char *format, ...) {
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    const int size = std::vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (audience != nullptr) {
        audience->hear(text);
    } else {
        std::fputs(text, stderr);
    }
    return size;
}

namespace {

std::string place_of(const char *file, int line) {
    if (file == nullptr || *file == '\0') return "";
    return file + (line != 0 ? ":" + std::to_string(line) : "") + ": ";
}

void stop(const char *file, int line, bool is_finish) {
    if (audience == nullptr) std::abort();
    audience->hear_stop(place_of(file, line), is_finish);
}

}  // namespace

}  // namespace juggle_hooks

void vl_finish(const char *file, int line, const char *) { juggle_hooks::stop(file, line, true); }

void vl_stop(const char *file, int line, const char *) { juggle_hooks::stop(file, line, false); }

void vl_fatal(const char *file, int line, const char *, const char *message) {
    throw juggle_hooks::Ended{juggle_hooks::place_of(file, line) + message};
}

void vl_warn(const char *file, int line, const char *scope, const char *message) {
    // Verilator would go on with an empty table.
    if (std::strstr(message, "file not found") != nullptr) vl_fatal(file, line, scope, message);
    juggle_hooks::print("%s%s\n", juggle_hooks::place_of(file, line).c_str(), message);
}
