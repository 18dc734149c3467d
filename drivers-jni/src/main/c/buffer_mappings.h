// The mappings of board buffers. Their device outlives the process, so none is left with data in it.
#ifndef JUGGLE_BUFFER_MAPPINGS_H
#define JUGGLE_BUFFER_MAPPINGS_H

#include "kernel.h"

// Maps a file from its start, and erases what an earlier process has left there.
int juggle_map_buffers(const struct juggle_kernel *kernel, int file, size_t size, void **memory);

// Erases it first. What is still mapped when the process exits is erased then.
void juggle_unmap_buffers(const struct juggle_kernel *kernel, void *memory, size_t size);

#endif
