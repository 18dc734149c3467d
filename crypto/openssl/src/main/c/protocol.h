/* What the provider and Juggle say to each other. docs/openssl.md describes it; all numbers are little-endian. */
#ifndef JUGGLE_PROTOCOL_H
#define JUGGLE_PROTOCOL_H

#include <stdatomic.h>
#include <stdint.h>

#define GREETING "juggle-cipher 1\n"
#define WELCOME "ok "
#define ADMIN_SUFFIX ".admin"

enum { NAME_BYTES = 32, MOST_KEY_BYTES = 32, MOST_BLOCK_BYTES = 16, PIECE_BYTES = 1 << 20 };

/* A piece goes to and fro in parts, so that one side copies a part while the other copies the next. */
enum { PART_BYTES = 256 << 10 };

enum cipher { AES, TRIPLE_DES, CIPHERS };
enum mode { ECB, CBC, CTR };
enum request_kind { MAPPED = 1, RUN, REPORT, FORGET };
enum answer { DONE = 1, DECLINED };

struct transform {
    uint8_t cipher;
    uint8_t mode;
    uint8_t decrypt;
    uint8_t key_bytes;
};

/*
 * RUN is sent once the piece's first part is in the shared memory, and a byte follows for each further part. It alone
 * is answered: with DECLINED, or with DONE for each part as that is back.
 */
struct request {
    uint32_t kind;
    struct transform transform;
    /* Of the piece to run, or of all the calls reported. */
    uint64_t bytes;
    uint64_t calls;
    uint64_t nanos;
    uint8_t key[MOST_KEY_BYTES];
    uint8_t iv[MOST_BLOCK_BYTES];
};

struct shared_memory {
    /* Juggle keeps these current: the smallest piece that goes to hardware, or 0 if none does. */
    _Atomic uint32_t smallest_piece[CIPHERS];
    _Alignas(4096) uint8_t piece[PIECE_BYTES];
};

_Static_assert(sizeof(struct request) == 80 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the layout on the wire");

#endif
