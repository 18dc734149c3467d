#include "buffer_mappings.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct mapping {
    void *memory;
    size_t size;
    struct mapping *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct mapping *mappings;

int juggle_map_buffers(const struct juggle_kernel *kernel, int file, size_t size, void **memory) {
    struct mapping *added = malloc(sizeof *added);
    const int status = added == NULL ? -ENOMEM : kernel->map(file, 0, size, memory);
    if (status != 0) {
        free(added);
        return status;
    }
    pthread_mutex_lock(&lock);
    *added = (struct mapping){*memory, size, mappings};
    mappings = added;
    pthread_mutex_unlock(&lock);
    return 0;
}

void juggle_unmap_buffers(const struct juggle_kernel *kernel, void *memory, size_t size) {
    pthread_mutex_lock(&lock);
    struct mapping **link = &mappings;
    while ((*link)->memory != memory) link = &(*link)->next;
    struct mapping *removed = *link;
    *link = removed->next;
    memset(memory, 0, size);
    pthread_mutex_unlock(&lock);
    free(removed);
    kernel->unmap(memory, size);
}

// A program may use its buffers after the board has closed, and in a shutdown hook. This runs after all Java code.
__attribute__((destructor)) static void erase_at_exit(void) {
    pthread_mutex_lock(&lock);
    for (const struct mapping *each = mappings; each != NULL; each = each->next) memset(each->memory, 0, each->size);
    pthread_mutex_unlock(&lock);
}
