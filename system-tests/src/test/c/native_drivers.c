// Users of juggle_region.h, for NativeDriverTest. It compiles as C and as C++.
#include <juggle_region.h>

#ifdef __cplusplus
extern "C" {
#endif

JNIEXPORT jint JNICALL Java_org_juggle_fixtures_impl_NativeAdderDriver_add(JNIEnv *env, jclass type, jobject handle,
                                                                           jint a, jint b) {
    (void)type;
    struct juggle_region region = juggle_region_of(env, handle);
    uint32_t sum = 0;
    region.write(&region, 0x00, (uint32_t)a);
    region.write(&region, 0x04, (uint32_t)b);
    region.read(&region, 0x08, &sum);
    return (jint)sum;
}

// Uses each other function once, and returns what they gave as decimal digits.
JNIEXPORT jint JNICALL Java_org_juggle_system_bundles_NativeDriverTest_useTheRest(JNIEnv *env, jclass type, jobject handle,
                                                                          jobject checkpoint) {
    (void)type;
    struct juggle_region region = juggle_region_of(env, handle);
    unsigned char input[3] = {1, 2, 3}, output[5] = {0};
    size_t limit = 0, received = 0;
    region.set_deadline(&region, 5000000000);
    region.await(&region, 0x10, 0xF0000000, 7);
    region.await_interrupt(&region);
    region.packet_limit(&region, &limit);
    region.exchange(&region, input, sizeof input, output, sizeof output, &received);
    region.stream(&region, output, NULL, 2, checkpoint);
    return (jint)(100 * limit + 10 * received + output[2]);
}

#ifdef __cplusplus
}
#endif
