// The natives of org.juggle.board.linux.Linux. They return a negative errno and never throw.
#define _GNU_SOURCE
#include <errno.h>
#include <limits.h>
#include <string.h>

#include "buffer_mappings.h"
#include "linux_bus.h"
#include "linux_gpio.h"
#include "linux_interrupts.h"
#include "natives.h"

#define NATIVE(...) JUGGLE_NATIVE(linux_Linux, __VA_ARGS__)

static const struct juggle_kernel *kernel_of(jlong handle) { return pointer(handle); }

static int with_path(JNIEnv *env, jbyteArray path, int mode, int (*call)(const char *, int)) {
    char text[PATH_MAX] = {0};
    const jsize length = (*env)->GetArrayLength(env, path);
    if (length >= PATH_MAX) return -ENAMETOOLONG;
    (*env)->GetByteArrayRegion(env, path, 0, length, (jbyte *)text);
    return call(text, mode);
}

NATIVE(jlong, runningKernel) { return handle_of(&juggle_running_kernel); }

NATIVE(jstring, describe, jint error) {
    char text[128];
    return (*env)->NewStringUTF(env, strerror_r(-error, text, sizeof text));
}

NATIVE(jint, open, jlong kernel, jbyteArray path, jint mode) {
    return with_path(env, path, mode, kernel_of(kernel)->open);
}

NATIVE(jint, access, jlong kernel, jbyteArray path, jint mode) {
    return with_path(env, path, mode, kernel_of(kernel)->access);
}

NATIVE(jint, close, jlong kernel, jint file) { return kernel_of(kernel)->close(file); }

NATIVE(jint, lock, jlong kernel, jint file) { return kernel_of(kernel)->lock(file); }

NATIVE(void, setDescriptor, jobject descriptor, jint file) {
    const jfieldID number = (*env)->GetFieldID(env, (*env)->GetObjectClass(env, descriptor), "fd", "I");
    if (number != NULL) (*env)->SetIntField(env, descriptor, number, file);
}

NATIVE(jint, transfer, jlong kernel, jint file, jboolean writes, jbyteArray array, jint offset, jint size) {
    // Not a critical section: a configuration port blocks for as long as it writes.
    jbyte *bytes = (*env)->GetByteArrayElements(env, array, NULL);
    if (bytes == NULL) return -ENOMEM;
    const long done = writes ? kernel_of(kernel)->write(file, bytes + offset, (size_t)size)
                             : kernel_of(kernel)->read(file, bytes + offset, (size_t)size);
    (*env)->ReleaseByteArrayElements(env, array, bytes, writes ? JNI_ABORT : 0);
    return (jint)done;
}

NATIVE(jlong, createBus, jlong kernel, jint hertz) {
    return handle_of(juggle_linux_create(kernel_of(kernel), (uint32_t)hertz));
}

NATIVE(void, destroyBus, jlong bus) { juggle_linux_destroy(pointer(bus)); }

NATIVE(jint, addWindow, jlong bus, jint file, jint map, jlong address, jint size) {
    return juggle_linux_add_window(pointer(bus), file, (unsigned)map, (uint64_t)address, (size_t)size);
}

NATIVE(jint, addSeekable, jlong bus, jint file, jlong address, jint size) {
    return juggle_linux_add_seekable(pointer(bus), file, (uint64_t)address, (size_t)size);
}

NATIVE(void, setWitness, jlong bus, jlong address) { juggle_linux_set_witness(pointer(bus), (uint64_t)address); }

NATIVE(jint, addLine, jlong bus, jint file, jlong controller, jint input) {
    return juggle_linux_add_line(pointer(bus), file, (uint64_t)controller, (unsigned)input);
}

NATIVE(jint, startController, jlong bus, jlong address) {
    return juggle_controller_start(pointer(bus), (uint64_t)address);
}

NATIVE(jstring, gpioLabel, jlong kernel, jint chip) {
    char label[JUGGLE_GPIO_LABEL_BYTES + 1];
    if (juggle_gpio_label(kernel_of(kernel), chip, label) < 0) label[0] = '\0';
    for (char *letter = label; *letter != '\0'; letter++) {
        if ((unsigned char)*letter > 127) *letter = '?';
    }
    return (*env)->NewStringUTF(env, label);
}

NATIVE(jlong, addGpioLine, jlong bus, jint chip, jint offset, jint level) {
    return juggle_gpio_add_line(juggle_linux_gpio(pointer(bus)), chip, (unsigned)offset, (uint32_t)level);
}

NATIVE(jlong, addGpioBit, jlong bus, jlong data_register, jint bit, jint level) {
    return juggle_gpio_add_bit(juggle_linux_gpio(pointer(bus)), (uint64_t)data_register, (unsigned)bit,
                               (uint32_t)level);
}

NATIVE(void, abandon, jlong bus) { juggle_linux_abandon(pointer(bus)); }

NATIVE(jint, setMemory, jlong bus, jint file, jlong address, jint size, jint for_cpu, jint for_device) {
    return juggle_linux_set_memory(pointer(bus), file, (uint64_t)address, (size_t)size, for_cpu, for_device);
}

NATIVE(void, setBoardBuffers, jlong bus, jlong address, jint for_cpu, jint for_device) {
    juggle_linux_set_board_buffers(pointer(bus), (uint64_t)address, for_cpu, for_device);
}

NATIVE(jint, mapBuffers, jlong kernel, jint file, jint size, jlongArray address) {
    void *memory = NULL;
    const int status = juggle_map_buffers(kernel_of(kernel), file, (size_t)size, &memory);
    const jlong handle = handle_of(memory);
    (*env)->SetLongArrayRegion(env, address, 0, 1, &handle);
    return status;
}

NATIVE(void, unmapBuffers, jlong kernel, jlong address, jint size) {
    juggle_unmap_buffers(kernel_of(kernel), pointer(address), (size_t)size);
}
