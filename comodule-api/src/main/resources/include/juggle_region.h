// The region handle as a table of C functions, for a driver with JNI code of its own. There is nothing to link.
//
//   JNIEXPORT jint JNICALL Java_com_example_AdderDriver_add(JNIEnv *env, jclass type, jobject handle, jint a, jint b) {
//       struct juggle_region region = juggle_region_of(env, handle);
//       uint32_t sum = 0;
//       region.write(&region, 0x00, (uint32_t)a);
//       region.write(&region, 0x04, (uint32_t)b);
//       region.read(&region, 0x08, &sum);
//       return (jint)sum;
//   }
//
// Each function does what the method of org.juggle.comodule.Region does, through that method, so the same deadlines
// and checks hold. It returns 0, or -1 with the exception pending; later calls then do nothing and return -1.
// Return to Java, and the exception propagates: Juggle runs the call again in Java.
// A table is good only on its thread, until the native method returns, and not inside a JNI critical section.
#ifndef JUGGLE_PUBLIC_REGION_H
#define JUGGLE_PUBLIC_REGION_H

#include <jni.h>
#include <stddef.h>
#include <stdint.h>

struct juggle_region {
    int (*read)(struct juggle_region *region, uint32_t offset, uint32_t *value);
    int (*write)(struct juggle_region *region, uint32_t offset, uint32_t value);
    int (*await)(struct juggle_region *region, uint32_t offset, uint32_t mask, uint32_t expected);
    int (*await_interrupt)(struct juggle_region *region);
    int (*set_deadline)(struct juggle_region *region, uint64_t cycles);
    int (*packet_limit)(struct juggle_region *region, size_t *bytes);
    // Either side may be null, with a size of 0.
    int (*exchange)(struct juggle_region *region, const void *input, size_t size, void *output, size_t capacity,
                    size_t *received);
    // `output` is null, or has `size` bytes too. `checkpoint` is an org.juggle.comodule.Checkpoint.
    int (*stream)(struct juggle_region *region, const void *input, void *output, size_t size, jobject checkpoint);

    // The rest of this file is private.
    JNIEnv *env_;
    jobject handle_;
    jmethodID methods_[8];
};

#ifdef __cplusplus
#define JUGGLE_JNI_(region) (region)->env_->functions
#else
#define JUGGLE_JNI_(region) (*(region)->env_)
#endif
#define JUGGLE_BUFFERS_ "(Ljava/nio/ByteBuffer;Ljava/nio/ByteBuffer;"

static inline int juggle_status_(struct juggle_region *region) {
    return JUGGLE_JNI_(region)->ExceptionCheck(region->env_) ? -1 : 0;
}

// Calls a method that returns an int if there is a `result`, and otherwise nothing.
static inline int juggle_call_(struct juggle_region *region, int slot, const char *name, const char *signature,
                               const jvalue *arguments, jint *result) {
    JNIEnv *env = region->env_;
    if (juggle_status_(region) != 0) return -1;
    if (region->methods_[slot] == NULL) {
        jclass type = JUGGLE_JNI_(region)->GetObjectClass(env, region->handle_);
        region->methods_[slot] = JUGGLE_JNI_(region)->GetMethodID(env, type, name, signature);
        JUGGLE_JNI_(region)->DeleteLocalRef(env, type);
        if (region->methods_[slot] == NULL) return -1;
    }
    if (result != NULL) {
        *result = JUGGLE_JNI_(region)->CallIntMethodA(env, region->handle_, region->methods_[slot], arguments);
    } else {
        JUGGLE_JNI_(region)->CallVoidMethodA(env, region->handle_, region->methods_[slot], arguments);
    }
    return juggle_status_(region);
}

static inline int juggle_read_(struct juggle_region *region, uint32_t offset, uint32_t *value) {
    jvalue argument;
    jint result = 0;
    argument.i = (jint)offset;
    if (juggle_call_(region, 0, "read", "(I)I", &argument, &result) != 0) return -1;
    *value = (uint32_t)result;
    return 0;
}

static inline int juggle_write_(struct juggle_region *region, uint32_t offset, uint32_t value) {
    jvalue arguments[2];
    arguments[0].i = (jint)offset;
    arguments[1].i = (jint)value;
    return juggle_call_(region, 1, "write", "(II)V", arguments, NULL);
}

static inline int juggle_await_(struct juggle_region *region, uint32_t offset, uint32_t mask, uint32_t expected) {
    jvalue arguments[3];
    arguments[0].i = (jint)offset;
    arguments[1].i = (jint)mask;
    arguments[2].i = (jint)expected;
    return juggle_call_(region, 2, "await", "(III)V", arguments, NULL);
}

static inline int juggle_await_interrupt_(struct juggle_region *region) {
    return juggle_call_(region, 3, "awaitInterrupt", "()V", NULL, NULL);
}

static inline int juggle_set_deadline_(struct juggle_region *region, uint64_t cycles) {
    jvalue argument;
    argument.j = (jlong)cycles;
    return juggle_call_(region, 4, "setDeadline", "(J)V", &argument, NULL);
}

static inline int juggle_packet_limit_(struct juggle_region *region, size_t *bytes) {
    jint result = 0;
    if (juggle_call_(region, 5, "packetLimit", "()I", NULL, &result) != 0) return -1;
    *bytes = (size_t)result;
    return 0;
}

static inline jobject juggle_view_(struct juggle_region *region, const void *bytes, size_t size) {
    if (juggle_status_(region) != 0) return NULL;
    // JNI wants an address even for an empty buffer.
    void *address = bytes != NULL ? (void *)(uintptr_t)bytes : (void *)region;
    // A size that no buffer can have is made one that the JVM refuses.
    const jlong capacity = bytes == NULL ? 0 : size > INT32_MAX ? -1 : (jlong)size;
    return JUGGLE_JNI_(region)->NewDirectByteBuffer(region->env_, address, capacity);
}

static inline void juggle_drop_views_(struct juggle_region *region, const jvalue *views) {
    for (int index = 0; index < 2; index++) {
        if (views[index].l != NULL) JUGGLE_JNI_(region)->DeleteLocalRef(region->env_, views[index].l);
    }
}

static inline int juggle_exchange_(struct juggle_region *region, const void *input, size_t size, void *output,
                                   size_t capacity, size_t *received) {
    jvalue arguments[2];
    jint result = 0;
    arguments[0].l = juggle_view_(region, input, size);
    arguments[1].l = juggle_view_(region, output, capacity);
    const int status = juggle_call_(region, 6, "exchange", JUGGLE_BUFFERS_ ")I", arguments, &result);
    juggle_drop_views_(region, arguments);
    if (status == 0 && received != NULL) *received = (size_t)result;
    return status;
}

static inline int juggle_stream_(struct juggle_region *region, const void *input, void *output, size_t size,
                                 jobject checkpoint) {
    jvalue arguments[3];
    arguments[0].l = juggle_view_(region, input, size);
    arguments[1].l = juggle_view_(region, output, size);
    arguments[2].l = checkpoint;
    const int status =
        juggle_call_(region, 7, "stream", JUGGLE_BUFFERS_ "Lorg/juggle/comodule/Checkpoint;)V", arguments, NULL);
    juggle_drop_views_(region, arguments);
    return status;
}

// `handle` is the Region that the driver's constructor was given.
static inline struct juggle_region juggle_region_of(JNIEnv *env, jobject handle) {
    const struct juggle_region region = {
        juggle_read_,         juggle_write_,    juggle_await_,  juggle_await_interrupt_, juggle_set_deadline_,
        juggle_packet_limit_, juggle_exchange_, juggle_stream_, env,                     handle,
        {NULL},
    };
    return region;
}

#undef JUGGLE_JNI_
#undef JUGGLE_BUFFERS_

#endif
