// The native half of NativeGcdDriver. After a failure the table's functions do nothing, and the exception
// propagates once this returns.
#include "juggle_region.h"

enum { CONTROL = 0x00, START = 1, DONE = 2 };

static void write_long(struct juggle_region *region, jint address, jlong value) {
    region->write(region, (uint32_t)address, (uint32_t)value);
    region->write(region, (uint32_t)address + 4, (uint32_t)((uint64_t)value >> 32));
}

JNIEXPORT jlong JNICALL Java_org_juggle_examples_gcd_NativeGcdDriver_run(JNIEnv *env, jclass type, jobject handle,
                                                                         jint address_of_a, jlong a, jint address_of_b,
                                                                         jlong b, jint address_of_result) {
    (void)type;
    struct juggle_region region = juggle_region_of(env, handle);
    uint32_t low = 0;
    uint32_t high = 0;
    write_long(&region, address_of_a, a);
    write_long(&region, address_of_b, b);
    region.write(&region, CONTROL, START);
    region.await(&region, CONTROL, DONE, DONE);
    region.read(&region, (uint32_t)address_of_result, &low);
    region.read(&region, (uint32_t)address_of_result + 4, &high);
    return (jlong)((uint64_t)high << 32 | low);
}
