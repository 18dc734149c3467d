// qemu-user hands a 32-bit program its host's 64-bit directory offsets, on which readdir fails with EOVERFLOW.
// arm-check preloads this into the JRE. A real ARM kernel needs nothing of the kind.
#define _GNU_SOURCE
#include <dirent.h>
#include <string.h>

struct dirent *readdir(DIR *folder) {
    static _Thread_local struct dirent narrow;
    const struct dirent64 *wide = readdir64(folder);
    if (wide == NULL) return NULL;
    narrow.d_ino = (ino_t)wide->d_ino;
    narrow.d_type = wide->d_type;
    strcpy(narrow.d_name, wide->d_name);
    return &narrow;
}
