// Drives the configuration port (rtl/static/icap_controller.v). A load is begin, any number of
// writes, and end. Each step that fails leaves the port aborted and ready for the next load.
#ifndef JUGGLE_ICAP_H
#define JUGGLE_ICAP_H

#include "dma.h"

struct juggle_icap {
    uint64_t base;
    // With a base of zero there is no DMA, and words go through the write FIFO as on AXI HWICAP.
    struct juggle_dma dma;
    struct juggle_buffer words;
};

// Works whatever state the port was left in.
int juggle_icap_begin(struct juggle_icap *icap);

// Writes part of icap->words. `first` is even.
int juggle_icap_write(struct juggle_icap *icap, uint32_t first, uint32_t words);

// Succeeds only if the port synchronised, met no error and reached the bitstream's end.
int juggle_icap_end(struct juggle_icap *icap);

#endif
